"""The one editor of effects, for any form: in the admin, on a page, or in a swapped-in dialog.

    class BaggageForm(forms.Form):
        effects = EffectsField(holder=D20Holder.BAGGAGE)

        def __init__(self, *args, packs, **kwargs):
            super().__init__(*args, **kwargs)
            self.fields["effects"].references = references_in(packs)

`references` are the Skills and conditions that a row may name, and may be given to the field
directly. `holder` can be set later too. Both the initial and the cleaned value are the versioned
JSON, `{"version": 1, "rows": [...]}`; with no rows it is still that, never None.

The widget loads its own script and styles, and needs only the theme's colours. It posts one
input, under the field's name, so a test can send `json.dumps(stored(...))`.
"""

from rules.effect_editor.field import EffectsField
from rules.effect_editor.references import Referable, references_in
