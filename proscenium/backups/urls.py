from django.urls import path

from proscenium.backups import views

urlpatterns = [
    path("", views.backups, name="backups"),
    path("<str:name>", views.download, name="download_backup"),
]
