from django.urls import path

from proscenium.campaign_files import views

urlpatterns = [
    path("import/", views.import_campaign, name="import_campaign"),
    path("tables/<int:table_id>/settings/export/", views.export, name="export_campaign"),
    path("tables/<int:table_id>/seats/arrival/", views.arrival, name="arrival"),
]
