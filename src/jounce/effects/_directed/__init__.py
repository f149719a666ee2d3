"""Motion that is planned beforehand, so that it ends as asked."""
