from django import template

from proscenium.backups.automatic import trouble

register = template.Library()
register.simple_tag(trouble, name="backup_trouble")
