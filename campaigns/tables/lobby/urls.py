from django.urls import include, path

from campaigns.tables.lobby import views

campaign_settings = [
    path("", views.campaign_settings, name="campaign_settings"),
    path("archive/", views.set_archived, {"archived": True}, name="archive_campaign"),
    path("reopen/", views.set_archived, {"archived": False}, name="reopen_campaign"),
    path("delete/", views.delete_campaign, name="delete_campaign"),
]

urlpatterns = [
    path("", views.home, name="home"),
    path("tables/<int:table_id>/settings/", include(campaign_settings)),
]
