from proscenium.accounts.models.link import Link
from proscenium.accounts.models.policy import Policy
from proscenium.accounts.models.user import User
