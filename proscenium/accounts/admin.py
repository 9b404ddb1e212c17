"""People are managed on the People page. Groups grant nothing here."""

from django.contrib import admin
from django.contrib.auth.admin import Group  # type: ignore[attr-defined] # Registered by this import.

admin.site.unregister(Group)
