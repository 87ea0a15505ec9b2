// State machines in C++. The window draws their diagrams and lights the current state.
#ifndef AGON_FSM_HPP
#define AGON_FSM_HPP

#include <functional>
#include <optional>
#include <stdexcept>
#include <string>
#include <vector>

#include "../agon.hpp"

namespace agon {

// `State` is an enum, and `Owner` is what the states sense and act on. Each transition is declared
// with the condition that takes it, so the diagram cannot differ from what runs.
template <class State, class Owner> class Machine {
  public:
    using Condition = std::function<bool(const Owner &)>;
    using Behaviour = std::function<void(Owner &, agon_context *)>;

    explicit Machine(std::string name) : name_(std::move(name)) {}

    // The first state is the initial one. `execute` runs in every update while it is current.
    Machine &state(State id, const char *name, agon_color color, Behaviour execute,
                   Behaviour enter = nullptr, Behaviour exit = nullptr) {
        return nodes_.push_back({id, {name, color, {}}, execute, enter, exit}), *this;
    }

    Machine &transition(State from, State to, const char *label, Condition when) {
        return edges_.push_back({index_of(from), index_of(to), label, when}), *this;
    }

    // From any state. These are tried first, and one holds its state while its condition does.
    Machine &global(State to, const char *label, Condition when) {
        return edges_.push_back({std::nullopt, index_of(to), label, when}), *this;
    }

    // Back to the previous state.
    Machine &resume(State from, const char *label, Condition when) {
        return edges_.push_back({index_of(from), std::nullopt, label, when}), *this;
    }

    // Takes at most one transition, and then executes the current state.
    void update(Owner &owner, agon_context *context) {
        if (!started_) {
            started_ = true;
            show_diagram(context);
            run(nodes_.at(current_).enter, owner, context);
        }
        Index via = open_edge(std::nullopt, owner);
        if (!via) via = open_edge(current_, owner);
        if (via && (edges_[*via].from || edges_[*via].to != current_)) {
            uint32_t target = edges_[*via].to.value_or(previous_.value_or(0));
            run(nodes_[current_].exit, owner, context);
            previous_ = current_, current_ = target, via_ = via, age_ = 0;
            run(nodes_[current_].enter, owner, context);
        }
        run(nodes_[current_].execute, owner, context);
        agon_current_state shown = {name_.c_str(),   current_,   state_name(), color(),
                                    to_c(previous_), to_c(via_), ++age_};
        agon_show_state(context, &shown);
    }

    State current() const { return nodes_.at(current_).id; }
    const char *state_name() const { return nodes_.at(current_).shown.name; }
    agon_color color() const { return nodes_.at(current_).shown.color; }
    // How many updates it has spent in this state.
    uint32_t age() const { return age_; }

  private:
    using Index = std::optional<uint32_t>;

    struct Node {
        State id;
        agon_diagram_state shown;
        Behaviour execute, enter, exit;
    };

    struct Edge {
        Index from, to;
        const char *label;
        Condition when;
    };

    static agon_u32_option to_c(Index index) { return {index.has_value(), index.value_or(0)}; }

    static void run(const Behaviour &behaviour, Owner &owner, agon_context *context) {
        if (behaviour) behaviour(owner, context);
    }

    uint32_t index_of(State id) const {
        for (uint32_t at = 0; at < nodes_.size(); at++) {
            if (nodes_[at].id == id) return at;
        }
        throw std::logic_error("a transition of `" + name_ +
                               "` comes before its state is declared");
    }

    Index open_edge(Index from, const Owner &owner) const {
        for (uint32_t at = 0; at < edges_.size(); at++) {
            if (edges_[at].from == from && edges_[at].when(owner)) return at;
        }
        return std::nullopt;
    }

    void show_diagram(agon_context *context) const {
        agon_diagram diagram = {name_.c_str(), {}, {}};
        for (const Node &node : nodes_)
            agon_diagram_state_list_push(context, &diagram.states, node.shown);
        for (const Edge &edge : edges_) {
            agon_diagram_transition shown = {to_c(edge.from), to_c(edge.to), edge.label};
            agon_diagram_transition_list_push(context, &diagram.transitions, shown);
        }
        agon_show_diagram(context, &diagram);
    }

    std::string name_;
    std::vector<Node> nodes_;
    std::vector<Edge> edges_;
    uint32_t current_ = 0, age_ = 0;
    Index previous_, via_;
    bool started_ = false;
};

} // namespace agon

#endif
