"""A form for each kind of entry in the rules."""

from campaign.games.house_rules.forms.base import RuleForm
from campaign.games.house_rules.forms.packages import PackageForm
from campaign.games.house_rules.forms.skills import SkillForm
from campaign.games.house_rules.forms.traits import TraitForm
from campaign.games.house_rules.forms.values import (
    ChartForm,
    SettingForm,
    SituationForm,
    StatForm,
    TableForm,
)

FORMS: dict[str, type[RuleForm]] = {
    form.section: form
    for form in (
        *(SettingForm, StatForm, ChartForm, TableForm),
        *(SituationForm, SkillForm, TraitForm, PackageForm),
    )
}

__all__ = ["FORMS", "RuleForm", "SettingForm", "TableForm"]
