"""Filters for right-to-left text. Every template has them, without loading."""

from django import template
from django.template.defaultfilters import stringfilter

from rules import direction

register = template.Library()
register.filter("isolated", stringfilter(direction.isolated), is_safe=True)
register.filter("set_apart", stringfilter(direction.set_apart))
