from campaign.forms import ActionForm, IdsField


class UndoForm(ActionForm):
    also = IdsField()
