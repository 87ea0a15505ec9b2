"""Moves the messages to and from postcard bytes.

Generated from the Rust types by plugin-api/sdk/tests/bindings. Do not edit.
"""

from __future__ import annotations

from .. import _wire as wire
from . import messages as m


def read_agent_info(data: bytes, at: int) -> tuple[m.AgentInfo, int]:
    its_name, at = wire.read_text(data, at)
    its_game, at = wire.read_text(data, at)
    its_role, at = wire.read_text(data, at)
    its_protocol = data[at]
    at += 1
    if its_protocol > 127:
        its_protocol, at = wire.read_u32(data, at - 1)
    its_author, at = wire.read_text(data, at)
    its_description, at = wire.read_text(data, at)
    its_params = []
    length, at = wire.read_u32(data, at)
    for _ in range(length):
        its_params_item, at = read_param_info(data, at)
        its_params.append(its_params_item)
    return m.AgentInfo(
        its_name,
        its_game,
        its_role,
        its_protocol,
        its_author,
        its_description,
        its_params,
    ), at


def write_agent_info(out: bytearray, value: object, what: str) -> None:
    if not isinstance(value, m.AgentInfo):
        raise wire.wrong(what, m.AgentInfo, value)
    wire.write_text(out, value.name, "AgentInfo.name")
    wire.write_text(out, value.game, "AgentInfo.game")
    wire.write_text(out, value.role, "AgentInfo.role")
    wire.write_u32(out, value.protocol, "AgentInfo.protocol")
    wire.write_text(out, value.author, "AgentInfo.author")
    wire.write_text(out, value.description, "AgentInfo.description")
    for params_item in wire.begin_list(out, value.params, "AgentInfo.params"):
        write_param_info(out, params_item, "AgentInfo.params[...]")


def read_book_rule(data: bytes, at: int) -> tuple[m.BookRule, int]:
    its_name, at = wire.read_text(data, at)
    its_conditions = []
    length, at = wire.read_u32(data, at)
    for _ in range(length):
        its_conditions_item_0 = data[at]
        at += 1
        if its_conditions_item_0 > 127:
            its_conditions_item_0, at = wire.read_u32(data, at - 1)
        its_conditions_item_1 = data[at] != 0
        at += 1
        its_conditions_item = (its_conditions_item_0, its_conditions_item_1)
        its_conditions.append(its_conditions_item)
    its_action, at = wire.read_text(data, at)
    return m.BookRule(its_name, its_conditions, its_action), at


def write_book_rule(out: bytearray, value: object, what: str) -> None:
    if not isinstance(value, m.BookRule):
        raise wire.wrong(what, m.BookRule, value)
    wire.write_text(out, value.name, "BookRule.name")
    for conditions_item in wire.begin_list(out, value.conditions, "BookRule.conditions"):
        conditions_item_parts = wire.parts(conditions_item, 2, "BookRule.conditions[...]")
        wire.write_u32(out, conditions_item_parts[0], "BookRule.conditions[...][0]")
        wire.write_bool(out, conditions_item_parts[1], "BookRule.conditions[...][1]")
    wire.write_text(out, value.action, "BookRule.action")


def read_current_state(data: bytes, at: int) -> tuple[m.CurrentState, int]:
    its_machine, at = wire.read_text(data, at)
    its_state = data[at]
    at += 1
    if its_state > 127:
        its_state, at = wire.read_u32(data, at - 1)
    its_name, at = wire.read_text(data, at)
    its_color_0 = data[at]
    at += 1
    its_color_1 = data[at]
    at += 1
    its_color_2 = data[at]
    at += 1
    its_color_3 = data[at]
    at += 1
    its_color = (its_color_0, its_color_1, its_color_2, its_color_3)
    its_previous = None
    at += 1
    if data[at - 1]:
        its_previous = data[at]
        at += 1
        if its_previous > 127:
            its_previous, at = wire.read_u32(data, at - 1)
    its_via = None
    at += 1
    if data[at - 1]:
        its_via = data[at]
        at += 1
        if its_via > 127:
            its_via, at = wire.read_u32(data, at - 1)
    its_age = data[at]
    at += 1
    if its_age > 127:
        its_age, at = wire.read_u32(data, at - 1)
    return m.CurrentState(
        its_machine,
        its_state,
        its_name,
        its_color,
        its_previous,
        its_via,
        its_age,
    ), at


def write_current_state(out: bytearray, value: object, what: str) -> None:
    if not isinstance(value, m.CurrentState):
        raise wire.wrong(what, m.CurrentState, value)
    wire.write_text(out, value.machine, "CurrentState.machine")
    wire.write_u32(out, value.state, "CurrentState.state")
    wire.write_text(out, value.name, "CurrentState.name")
    color_parts = wire.parts(value.color, 4, "CurrentState.color")
    wire.write_u8(out, color_parts[0], "CurrentState.color[0]")
    wire.write_u8(out, color_parts[1], "CurrentState.color[1]")
    wire.write_u8(out, color_parts[2], "CurrentState.color[2]")
    wire.write_u8(out, color_parts[3], "CurrentState.color[3]")
    out.append(value.previous is not None)
    if value.previous is not None:
        wire.write_u32(out, value.previous, "CurrentState.previous")
    out.append(value.via is not None)
    if value.via is not None:
        wire.write_u32(out, value.via, "CurrentState.via")
    wire.write_u32(out, value.age, "CurrentState.age")


def read_diagram(data: bytes, at: int) -> tuple[m.Diagram, int]:
    its_machine, at = wire.read_text(data, at)
    its_states = []
    length, at = wire.read_u32(data, at)
    for _ in range(length):
        its_states_item, at = read_diagram_state(data, at)
        its_states.append(its_states_item)
    its_transitions = []
    length, at = wire.read_u32(data, at)
    for _ in range(length):
        its_transitions_item, at = read_diagram_transition(data, at)
        its_transitions.append(its_transitions_item)
    return m.Diagram(its_machine, its_states, its_transitions), at


def write_diagram(out: bytearray, value: object, what: str) -> None:
    if not isinstance(value, m.Diagram):
        raise wire.wrong(what, m.Diagram, value)
    wire.write_text(out, value.machine, "Diagram.machine")
    for states_item in wire.begin_list(out, value.states, "Diagram.states"):
        write_diagram_state(out, states_item, "Diagram.states[...]")
    for transitions_item in wire.begin_list(out, value.transitions, "Diagram.transitions"):
        write_diagram_transition(out, transitions_item, "Diagram.transitions[...]")


def read_diagram_state(data: bytes, at: int) -> tuple[m.DiagramState, int]:
    its_name, at = wire.read_text(data, at)
    its_color_0 = data[at]
    at += 1
    its_color_1 = data[at]
    at += 1
    its_color_2 = data[at]
    at += 1
    its_color_3 = data[at]
    at += 1
    its_color = (its_color_0, its_color_1, its_color_2, its_color_3)
    its_parent = None
    at += 1
    if data[at - 1]:
        its_parent = data[at]
        at += 1
        if its_parent > 127:
            its_parent, at = wire.read_u32(data, at - 1)
    return m.DiagramState(its_name, its_color, its_parent), at


def write_diagram_state(out: bytearray, value: object, what: str) -> None:
    if not isinstance(value, m.DiagramState):
        raise wire.wrong(what, m.DiagramState, value)
    wire.write_text(out, value.name, "DiagramState.name")
    color_parts = wire.parts(value.color, 4, "DiagramState.color")
    wire.write_u8(out, color_parts[0], "DiagramState.color[0]")
    wire.write_u8(out, color_parts[1], "DiagramState.color[1]")
    wire.write_u8(out, color_parts[2], "DiagramState.color[2]")
    wire.write_u8(out, color_parts[3], "DiagramState.color[3]")
    out.append(value.parent is not None)
    if value.parent is not None:
        wire.write_u32(out, value.parent, "DiagramState.parent")


def read_diagram_transition(data: bytes, at: int) -> tuple[m.DiagramTransition, int]:
    its_from = None
    at += 1
    if data[at - 1]:
        its_from = data[at]
        at += 1
        if its_from > 127:
            its_from, at = wire.read_u32(data, at - 1)
    its_to = None
    at += 1
    if data[at - 1]:
        its_to = data[at]
        at += 1
        if its_to > 127:
            its_to, at = wire.read_u32(data, at - 1)
    its_label, at = wire.read_text(data, at)
    return m.DiagramTransition(its_from, its_to, its_label), at


def write_diagram_transition(out: bytearray, value: object, what: str) -> None:
    if not isinstance(value, m.DiagramTransition):
        raise wire.wrong(what, m.DiagramTransition, value)
    out.append(value.from_ is not None)
    if value.from_ is not None:
        wire.write_u32(out, value.from_, "DiagramTransition.from_")
    out.append(value.to is not None)
    if value.to is not None:
        wire.write_u32(out, value.to, "DiagramTransition.to")
    wire.write_text(out, value.label, "DiagramTransition.label")


def read_drawing(data: bytes, at: int) -> tuple[m.Drawing, int]:
    its_color_0 = data[at]
    at += 1
    its_color_1 = data[at]
    at += 1
    its_color_2 = data[at]
    at += 1
    its_color_3 = data[at]
    at += 1
    its_color = (its_color_0, its_color_1, its_color_2, its_color_3)
    its_shape, at = read_shape(data, at)
    return m.Drawing(its_color, its_shape), at


def write_drawing(out: bytearray, value: object, what: str) -> None:
    if not isinstance(value, m.Drawing):
        raise wire.wrong(what, m.Drawing, value)
    color_parts = wire.parts(value.color, 4, "Drawing.color")
    wire.write_u8(out, color_parts[0], "Drawing.color[0]")
    wire.write_u8(out, color_parts[1], "Drawing.color[1]")
    wire.write_u8(out, color_parts[2], "Drawing.color[2]")
    wire.write_u8(out, color_parts[3], "Drawing.color[3]")
    write_shape(out, value.shape, "Drawing.shape")


def read_param_info(data: bytes, at: int) -> tuple[m.ParamInfo, int]:
    its_name, at = wire.read_text(data, at)
    its_help, at = wire.read_text(data, at)
    its_default, at = wire.read_text(data, at)
    its_kind, at = read_param_kind(data, at)
    return m.ParamInfo(its_name, its_help, its_default, its_kind), at


def write_param_info(out: bytearray, value: object, what: str) -> None:
    if not isinstance(value, m.ParamInfo):
        raise wire.wrong(what, m.ParamInfo, value)
    wire.write_text(out, value.name, "ParamInfo.name")
    wire.write_text(out, value.help, "ParamInfo.help")
    wire.write_text(out, value.default, "ParamInfo.default")
    write_param_kind(out, value.kind, "ParamInfo.kind")


def read_param_kind(data: bytes, at: int) -> tuple[m.ParamKind, int]:
    tag = data[at]
    at += 1
    if tag == 0:
        return m.TextKind(), at
    if tag == 1:
        return m.FlagKind(), at
    if tag == 2:
        integer_kind_min, at = wire.read_i64(data, at)
        integer_kind_max, at = wire.read_i64(data, at)
        return m.IntegerKind(integer_kind_min, integer_kind_max), at
    if tag == 3:
        (number_kind_min,) = wire.unpack_f64(data, at)
        at += 8
        (number_kind_max,) = wire.unpack_f64(data, at)
        at += 8
        return m.NumberKind(number_kind_min, number_kind_max), at
    if tag == 4:
        choice_kind_words = []
        length, at = wire.read_u32(data, at)
        for _ in range(length):
            choice_kind_words_item, at = wire.read_text(data, at)
            choice_kind_words.append(choice_kind_words_item)
        return m.ChoiceKind(choice_kind_words), at
    raise ValueError(f"no ParamKind has the number {tag}")


def write_param_kind(out: bytearray, value: object, what: str) -> None:
    if isinstance(value, m.TextKind):
        out.append(0)
    elif isinstance(value, m.FlagKind):
        out.append(1)
    elif isinstance(value, m.IntegerKind):
        out.append(2)
        wire.write_i64(out, value.min, "IntegerKind.min")
        wire.write_i64(out, value.max, "IntegerKind.max")
    elif isinstance(value, m.NumberKind):
        out.append(3)
        wire.write_f64(out, value.min, "NumberKind.min")
        wire.write_f64(out, value.max, "NumberKind.max")
    elif isinstance(value, m.ChoiceKind):
        out.append(4)
        for words_item in wire.begin_list(out, value.words, "ChoiceKind.words"):
            wire.write_text(out, words_item, "ChoiceKind.words[...]")
    else:
        raise wire.wrong(what, m.ParamKind, value)


def read_rule_book(data: bytes, at: int) -> tuple[m.RuleBook, int]:
    its_facts = []
    length, at = wire.read_u32(data, at)
    for _ in range(length):
        its_facts_item, at = wire.read_text(data, at)
        its_facts.append(its_facts_item)
    its_rules = []
    length, at = wire.read_u32(data, at)
    for _ in range(length):
        its_rules_item, at = read_book_rule(data, at)
        its_rules.append(its_rules_item)
    return m.RuleBook(its_facts, its_rules), at


def write_rule_book(out: bytearray, value: object, what: str) -> None:
    if not isinstance(value, m.RuleBook):
        raise wire.wrong(what, m.RuleBook, value)
    for facts_item in wire.begin_list(out, value.facts, "RuleBook.facts"):
        wire.write_text(out, facts_item, "RuleBook.facts[...]")
    for rules_item in wire.begin_list(out, value.rules, "RuleBook.rules"):
        write_book_rule(out, rules_item, "RuleBook.rules[...]")


def read_rule_pass(data: bytes, at: int) -> tuple[m.RulePass, int]:
    its_before = []
    length, at = wire.read_u32(data, at)
    for _ in range(length):
        its_before_item = data[at]
        at += 1
        if its_before_item > 127:
            its_before_item, at = wire.read_u32(data, at - 1)
        its_before.append(its_before_item)
    its_after = []
    length, at = wire.read_u32(data, at)
    for _ in range(length):
        its_after_item = data[at]
        at += 1
        if its_after_item > 127:
            its_after_item, at = wire.read_u32(data, at - 1)
        its_after.append(its_after_item)
    its_unmet = []
    length, at = wire.read_u32(data, at)
    for _ in range(length):
        its_unmet_item = None
        at += 1
        if data[at - 1]:
            its_unmet_item = data[at]
            at += 1
            if its_unmet_item > 127:
                its_unmet_item, at = wire.read_u32(data, at - 1)
        its_unmet.append(its_unmet_item)
    return m.RulePass(its_before, its_after, its_unmet), at


def write_rule_pass(out: bytearray, value: object, what: str) -> None:
    if not isinstance(value, m.RulePass):
        raise wire.wrong(what, m.RulePass, value)
    for before_item in wire.begin_list(out, value.before, "RulePass.before"):
        wire.write_u32(out, before_item, "RulePass.before[...]")
    for after_item in wire.begin_list(out, value.after, "RulePass.after"):
        wire.write_u32(out, after_item, "RulePass.after[...]")
    for unmet_item in wire.begin_list(out, value.unmet, "RulePass.unmet"):
        out.append(unmet_item is not None)
        if unmet_item is not None:
            wire.write_u32(out, unmet_item, "RulePass.unmet[...]")


def read_shape(data: bytes, at: int) -> tuple[m.Shape, int]:
    tag = data[at]
    at += 1
    if tag == 0:
        line_from_0, at = wire.read_f32(data, at)
        line_from_1, at = wire.read_f32(data, at)
        line_from = (line_from_0, line_from_1)
        line_to_0, at = wire.read_f32(data, at)
        line_to_1, at = wire.read_f32(data, at)
        line_to = (line_to_0, line_to_1)
        return m.Line(line_from, line_to), at
    if tag == 1:
        circle_center_0, at = wire.read_f32(data, at)
        circle_center_1, at = wire.read_f32(data, at)
        circle_center = (circle_center_0, circle_center_1)
        circle_radius, at = wire.read_f32(data, at)
        return m.Circle(circle_center, circle_radius), at
    if tag == 2:
        rect_min_0, at = wire.read_f32(data, at)
        rect_min_1, at = wire.read_f32(data, at)
        rect_min = (rect_min_0, rect_min_1)
        rect_max_0, at = wire.read_f32(data, at)
        rect_max_1, at = wire.read_f32(data, at)
        rect_max = (rect_max_0, rect_max_1)
        return m.Rect(rect_min, rect_max), at
    if tag == 3:
        text_at_0, at = wire.read_f32(data, at)
        text_at_1, at = wire.read_f32(data, at)
        text_at = (text_at_0, text_at_1)
        text_text, at = wire.read_text(data, at)
        return m.Text(text_at, text_text), at
    raise ValueError(f"no Shape has the number {tag}")


def write_shape(out: bytearray, value: object, what: str) -> None:
    if isinstance(value, m.Line):
        out.append(0)
        from__parts = wire.parts(value.from_, 2, "Line.from_")
        wire.write_f32(out, from__parts[0], "Line.from_[0]")
        wire.write_f32(out, from__parts[1], "Line.from_[1]")
        to_parts = wire.parts(value.to, 2, "Line.to")
        wire.write_f32(out, to_parts[0], "Line.to[0]")
        wire.write_f32(out, to_parts[1], "Line.to[1]")
    elif isinstance(value, m.Circle):
        out.append(1)
        center_parts = wire.parts(value.center, 2, "Circle.center")
        wire.write_f32(out, center_parts[0], "Circle.center[0]")
        wire.write_f32(out, center_parts[1], "Circle.center[1]")
        wire.write_f32(out, value.radius, "Circle.radius")
    elif isinstance(value, m.Rect):
        out.append(2)
        min_parts = wire.parts(value.min, 2, "Rect.min")
        wire.write_f32(out, min_parts[0], "Rect.min[0]")
        wire.write_f32(out, min_parts[1], "Rect.min[1]")
        max_parts = wire.parts(value.max, 2, "Rect.max")
        wire.write_f32(out, max_parts[0], "Rect.max[0]")
        wire.write_f32(out, max_parts[1], "Rect.max[1]")
    elif isinstance(value, m.Text):
        out.append(3)
        at_parts = wire.parts(value.at, 2, "Text.at")
        wire.write_f32(out, at_parts[0], "Text.at[0]")
        wire.write_f32(out, at_parts[1], "Text.at[1]")
        wire.write_text(out, value.text, "Text.text")
    else:
        raise wire.wrong(what, m.Shape, value)


def read_start(data: bytes, at: int) -> tuple[m.Start, int]:
    its_seed = data[at : at + 32]
    at += 32
    its_recording = data[at] != 0
    at += 1
    its_params = []
    length, at = wire.read_u32(data, at)
    for _ in range(length):
        its_params_item_0, at = wire.read_text(data, at)
        its_params_item_1, at = wire.read_text(data, at)
        its_params_item = (its_params_item_0, its_params_item_1)
        its_params.append(its_params_item)
    its_settings = []
    length, at = wire.read_u32(data, at)
    for _ in range(length):
        its_settings_item_0, at = wire.read_text(data, at)
        its_settings_item_1, at = wire.read_text(data, at)
        its_settings_item = (its_settings_item_0, its_settings_item_1)
        its_settings.append(its_settings_item)
    return m.Start(its_seed, its_recording, its_params, its_settings), at


def write_start(out: bytearray, value: object, what: str) -> None:
    if not isinstance(value, m.Start):
        raise wire.wrong(what, m.Start, value)
    out += value.seed
    wire.write_bool(out, value.recording, "Start.recording")
    for params_item in wire.begin_list(out, value.params, "Start.params"):
        params_item_parts = wire.parts(params_item, 2, "Start.params[...]")
        wire.write_text(out, params_item_parts[0], "Start.params[...][0]")
        wire.write_text(out, params_item_parts[1], "Start.params[...][1]")
    for settings_item in wire.begin_list(out, value.settings, "Start.settings"):
        settings_item_parts = wire.parts(settings_item, 2, "Start.settings[...]")
        wire.write_text(out, settings_item_parts[0], "Start.settings[...][0]")
        wire.write_text(out, settings_item_parts[1], "Start.settings[...][1]")


def read_watch(data: bytes, at: int) -> tuple[m.Watch, int]:
    its_name, at = wire.read_text(data, at)
    its_value, at = wire.read_text(data, at)
    return m.Watch(its_name, its_value), at


def write_watch(out: bytearray, value: object, what: str) -> None:
    if not isinstance(value, m.Watch):
        raise wire.wrong(what, m.Watch, value)
    wire.write_text(out, value.name, "Watch.name")
    wire.write_text(out, value.value, "Watch.value")
