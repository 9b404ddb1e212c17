"""The one filter for secrets: state and Events in, what one seat may see out.

Views are frozen values. Templates get nothing else, so they cannot leak what they never had, and
equal views are rendered once however many seats share them.
"""
