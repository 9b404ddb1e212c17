from django.urls import path

from campaigns.world.journal import views

urlpatterns = [
    path("", views.journal, name="journal"),
    path("download/", views.download, name="download_notes"),
    path("bring/", views.bring, name="bring_notes"),
    path("bring/none/", views.leave_behind, name="leave_notes_behind"),
    path("new/", views.edit, name="new_note"),
    path("pictures/<str:name>", views.picture, name="page_picture"),
    path("<int:note_id>/share/", views.share, name="share_note"),
    path("<int:note_id>/owner/", views.give_page, name="give_page"),
    path("<int:note_id>/", views.note, name="journal_note"),
    path("<int:note_id>/edit/", views.edit, name="edit_note"),
    path("<int:note_id>/versions/", views.versions, name="note_versions"),
    path("<int:note_id>/bin/", views.set_binned, {"binned": True}, name="bin_note"),
    path("<int:note_id>/restore/", views.set_binned, {"binned": False}, name="restore_note"),
]
