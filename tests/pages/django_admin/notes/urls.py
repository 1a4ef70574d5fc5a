from django.contrib.admin import AdminSite
from django.urls import path

from .models import Note

site = AdminSite()
site.site_url = None
site.enable_nav_sidebar = False
site.register(Note)

urlpatterns = [path("admin/", site.urls)]
