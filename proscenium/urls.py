from django.contrib import admin
from django.urls import include, path
from django.views.generic import RedirectView

from proscenium.accounts.views.signing_in import admin_sign_in
from proscenium.serving.health import health
from rules.art import picker
from rules.art.backdrops.views import painting
from rules.art.credits import credits_page
from rules.reference.page import reference

handler400 = "proscenium.errors.bad_request"
handler500 = "proscenium.errors.server_error"

urlpatterns = [
    path("", include("campaigns.urls")),
    path("", include("proscenium.campaign_files.urls")),
    path("tables/<int:table_id>/journal/", include("proscenium.vaults.urls")),
    path("accounts/", include("proscenium.accounts.urls")),
    path("backups/", include("proscenium.backups.urls")),
    path("effects/", include("rules.effect_editor.urls")),
    path("credits/", credits_page, name="credits"),
    path("emblems/", picker.choices, name="emblems"),
    path("rules/", reference, name="reference"),
    path("backdrops/<slug:drawing>/<slug:light>/<slug:weather>.svg", painting, name="painting"),
    path("health/", health, name="health"),
    path("admin/login/", admin_sign_in, name="admin_sign_in"),
    path(
        "admin/password_change/",
        RedirectView.as_view(pattern_name="password_change"),
        name="admin_password_change",
    ),
    path("admin/", admin.site.urls),
]
