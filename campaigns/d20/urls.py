from django.urls import path

from campaigns.d20.methods.views import methods
from campaigns.d20.respites.views import respite, rest_preview

urlpatterns = [
    path("cast/<int:member_id>/methods/", methods, name="methods"),
    path("respite/", respite, name="respite"),
    path("rest-preview/", rest_preview, name="rest_preview"),
]
