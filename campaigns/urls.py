from campaigns.features import FEATURES

urlpatterns = [pattern for feature in FEATURES for pattern in feature.urls()]
