"""Slow work. Declare it with django-tasks' `@task`, and `enqueue` it in the transaction that asks.

A task that is cut short runs again from its start, so it must be safe to repeat. A `CommandError`
is a failure that its message explains.
"""
