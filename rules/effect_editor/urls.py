from django.urls import path

from rules.effect_editor import views

urlpatterns = [
    path("vocabulary/", views.vocabulary, name="effect_vocabulary"),
    path("sentence/", views.sentence, name="effect_sentence"),
]
