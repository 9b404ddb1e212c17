from django.urls import path

from proscenium.vaults import views

urlpatterns = [
    path("import/", views.import_vault, name="import_vault"),
    path("import/confirm/", views.confirm_import, name="confirm_vault"),
    path("import/discard/", views.discard_import, name="discard_vault"),
    path("export/", views.export_vault, name="export_vault"),
    path("export/file/", views.download_vault, name="download_vault"),
]
