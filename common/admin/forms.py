"""Form fields in the theme's dress."""

from collections.abc import Iterable, Mapping
from typing import Any

from django import forms
from django.core.exceptions import ValidationError
from unfold import widgets

from common.errors import Invalid, Problem
from common.text import is_one_line


def in_words(name: str) -> str:
    return name.replace("_", " ").capitalize()


class Form(forms.Form):
    def add_problem(self, problem: Problem) -> None:
        """Show a service's refusal beside the fields that it names, or else above them all."""
        if not isinstance(problem, Invalid):
            self.add_error(None, problem.detail)
            return
        for name, messages in problem.errors.items():
            self.add_error(name if name in self.fields else None, ValidationError(list(messages)))


class LineField(forms.CharField):
    def __init__(self, max_length: int, placeholder: str = "", **kwargs: Any) -> None:
        widget = widgets.UnfoldAdminTextInputWidget({"placeholder": placeholder, "autocomplete": "off"})
        super().__init__(max_length=max_length, widget=widget, **kwargs)

    def validate(self, value: str | None) -> None:
        super().validate(value)
        if value and not is_one_line(value):
            raise ValidationError("Give one line of text, with no control character.")


class PasswordField(forms.CharField):
    def __init__(self, autocomplete: str, **kwargs: Any) -> None:
        widget = widgets.UnfoldAdminPasswordWidget({"autocomplete": autocomplete})
        super().__init__(strip=False, widget=widget, **kwargs)


class WholeField(forms.IntegerField):
    widget = widgets.UnfoldAdminIntegerFieldWidget


class FlagField(forms.BooleanField):
    widget = widgets.UnfoldBooleanSwitchWidget

    def __init__(self, **kwargs: Any) -> None:
        super().__init__(required=False, **kwargs)


class SelectField(forms.ChoiceField):
    widget = widgets.UnfoldAdminSelectWidget

    def __init__(self, values: Iterable[str], *, blank: str | None = None, **kwargs: Any) -> None:
        """A mapping gives its values' labels. With ``blank``, the field is optional, and its empty choice says that."""
        choices = values if isinstance(values, Mapping) else {value: in_words(value) for value in values}
        super().__init__(choices={"": blank, **choices} if blank else choices, required=not blank, **kwargs)


class MomentField(forms.DateTimeField):
    def __init__(self, **kwargs: Any) -> None:
        widget = widgets.UnfoldAdminTextInputWidget({"type": "datetime-local"})
        super().__init__(required=False, widget=widget, **kwargs)


class NameOrIdField(LineField):
    """A filter that names rows of the directory's kinds. The list is given their ids."""

    def __init__(self, *id_prefixes: str, **kwargs: Any) -> None:
        super().__init__(80, "Name or id", required=False, **kwargs)
        self.id_prefixes = id_prefixes


class ReasonForm(Form):
    reason = LineField(500, help_text="For the admin log.")


class OptionalReasonForm(Form):
    reason = LineField(500, required=False, help_text="For the admin log.")
