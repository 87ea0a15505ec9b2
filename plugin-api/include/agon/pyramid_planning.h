// Pyramid's geometry, sight and shortest ways, as in the Rust SDK. <agon/pyramid.h> includes this.
// A cell is 1 wide, x grows to the right and y downwards.
#ifndef AGON_PYRAMID_PLANNING_H
#define AGON_PYRAMID_PLANNING_H

#include <math.h>

#include "pyramid.h"

static inline pyramid_point pyramid_xy(double x, double y) {
    pyramid_point point = {x, y};
    return point;
}

static inline double pyramid_distance(pyramid_point from, pyramid_point to) {
    return sqrt((to.x - from.x) * (to.x - from.x) + (to.y - from.y) * (to.y - from.y));
}

// The direction to `to` with length 1, which steers straight at it at full speed.
static inline pyramid_point pyramid_towards(pyramid_point from, pyramid_point to) {
    double distance = pyramid_distance(from, to);
    if (distance == 0) return pyramid_xy(0, 0);
    return pyramid_xy((to.x - from.x) * (1 / distance), (to.y - from.y) * (1 / distance));
}

static inline pyramid_cell pyramid_cell_of(pyramid_point point) {
    pyramid_cell cell = {(int32_t)floor(point.x), (int32_t)floor(point.y)};
    return cell;
}

static inline pyramid_point pyramid_center(pyramid_cell cell) {
    return pyramid_xy(cell.x + 0.5, cell.y + 0.5);
}

// A cell's place when they are counted row by row, or -1 if it is off the map.
static inline int32_t pyramid_index(const pyramid_map *map, int32_t x, int32_t y) {
    return x >= 0 && x < map->width && y >= 0 && y < map->height ? y * map->width + x : -1;
}

static inline bool pyramid_bit_(pyramid_u8_list bits, int32_t index) {
    return index >= 0 && (size_t)index / 8 < bits.len && (bits.items[index / 8] >> index % 8 & 1);
}

// Everything off the map is wall. A hidden cell is not, so plans hope for the best.
static inline bool pyramid_is_wall(const pyramid_map *map, int32_t x, int32_t y) {
    int32_t index = pyramid_index(map, x, y);
    return index < 0 || pyramid_bit_(map->walls, index);
}

// Whether darkness hides the cell.
static inline bool pyramid_is_hidden(const pyramid_map *map, int32_t x, int32_t y) {
    return pyramid_bit_(map->hidden, pyramid_index(map, x, y));
}

// Whether the line between two points touches no wall, not even at a corner.
static inline bool pyramid_has_sight(const pyramid_map *map, pyramid_point one,
                                     pyramid_point other) {
    const double graze = 1e-9;
    pyramid_point left = one.x <= other.x ? one : other, right = one.x <= other.x ? other : one;
    for (int32_t x = (int32_t)floor(left.x - graze); x <= floor(right.x + graze); x++) {
        double ends[2] = {left.y, right.y};
        for (int end = 0; end < 2 && left.x != right.x; end++) {
            double along = fmin(fmax(x + end, left.x), right.x) - left.x;
            ends[end] = left.y + (right.y - left.y) * (along / (right.x - left.x));
        }
        double top = fmin(ends[0], ends[1]) - graze, bottom = fmax(ends[0], ends[1]) + graze;
        for (int32_t y = (int32_t)floor(top); y <= floor(bottom); y++) {
            if (pyramid_is_wall(map, x, y)) return false;
        }
    }
    return true;
}

// Whether a body can go straight from one point to another, at most brushing a corner.
static inline bool pyramid_has_room(const pyramid_map *map, pyramid_point from, pyramid_point to) {
    pyramid_point ahead = pyramid_towards(from, to);
    double x = -ahead.y * (0.9 * PYRAMID_BODY_RADIUS), y = ahead.x * (0.9 * PYRAMID_BODY_RADIUS);
    return pyramid_has_sight(map, pyramid_xy(from.x + x, from.y + y),
                             pyramid_xy(to.x + x, to.y + y)) &&
           pyramid_has_sight(map, pyramid_xy(from.x - x, from.y - y),
                             pyramid_xy(to.x - x, to.y - y));
}

// The shortest ways from every cell to one goal. They last until the agent's call returns.
typedef struct pyramid_routes {
    pyramid_map map;
    pyramid_cell goal;
    // By pyramid_index: the length of the way, which is infinite if there is none.
    double *costs;
    // By pyramid_index: the index of the next cell on the way, or -1.
    int32_t *next;
} pyramid_routes;

// The cells that the search has yet to spread from: a binary heap, cheapest first.
typedef struct pyramid_open_ {
    double cost;
    int32_t index;
} pyramid_open_;

static inline bool pyramid_before_(pyramid_open_ one, pyramid_open_ other) {
    return one.cost < other.cost || (one.cost == other.cost && one.index < other.index);
}

static inline void pyramid_push_(pyramid_open_ *heap, size_t *len, double cost, int32_t index) {
    pyramid_open_ item = {cost, index};
    size_t at = (*len)++;
    for (; at > 0 && pyramid_before_(item, heap[(at - 1) / 2]); at = (at - 1) / 2) {
        heap[at] = heap[(at - 1) / 2];
    }
    heap[at] = item;
}

static inline pyramid_open_ pyramid_pop_(pyramid_open_ *heap, size_t *len) {
    pyramid_open_ first = heap[0], last = heap[--*len];
    size_t at = 0;
    for (size_t child = 1; child < *len; at = child, child = 2 * child + 1) {
        if (child + 1 < *len && pyramid_before_(heap[child + 1], heap[child])) child++;
        if (!pyramid_before_(heap[child], last)) break;
        heap[at] = heap[child];
    }
    heap[at] = last;
    return first;
}

// Steps go in eight directions, and cut no corner.
static inline pyramid_routes pyramid_routes_to(agon_context *context, const pyramid_map *map,
                                               pyramid_cell goal) {
    static const int steps[8][2] = {{1, 0}, {0, 1},  {-1, 0},  {0, -1},
                                    {1, 1}, {-1, 1}, {-1, -1}, {1, -1}};
    size_t area = (size_t)map->width * (size_t)map->height, len = 0;
    pyramid_routes routes = {*map, goal, (double *)agon_scratch(context, area, sizeof(double)),
                             (int32_t *)agon_scratch(context, area, sizeof(int32_t))};
    for (size_t at = 0; at < area; at++) routes.costs[at] = INFINITY, routes.next[at] = -1;
    if (pyramid_is_wall(map, goal.x, goal.y)) return routes;

    // A cell is reached at most twice: by a diagonal step, and then by a cheaper straight one.
    pyramid_open_ *heap = (pyramid_open_ *)agon_scratch(context, 2 * area, sizeof *heap);
    routes.costs[pyramid_index(map, goal.x, goal.y)] = 0;
    pyramid_push_(heap, &len, 0, pyramid_index(map, goal.x, goal.y));
    while (len > 0) {
        pyramid_open_ here = pyramid_pop_(heap, &len);
        if (here.cost > routes.costs[here.index]) continue;
        int32_t x = here.index % map->width, y = here.index / map->width;
        for (int step = 0; step < 8; step++) {
            int32_t to_x = x + steps[step][0], to_y = y + steps[step][1];
            if (pyramid_is_wall(map, to_x, to_y) || pyramid_is_wall(map, to_x, y) ||
                pyramid_is_wall(map, x, to_y)) {
                continue;
            }
            int32_t to = pyramid_index(map, to_x, to_y);
            double cost = here.cost + (step < 4 ? 1 : sqrt(2.0));
            if (cost >= routes.costs[to]) continue;
            routes.costs[to] = cost;
            routes.next[to] = here.index;
            pyramid_push_(heap, &len, cost, to);
        }
    }
    return routes;
}

// The steering that follows the way at full speed, or none if there is no way.
static inline pyramid_point pyramid_steer(const pyramid_routes *routes, pyramid_point from) {
    const pyramid_map *map = &routes->map;
    pyramid_cell cell = pyramid_cell_of(from);
    bool is_there = cell.x == routes->goal.x && cell.y == routes->goal.y;
    pyramid_point target = is_there ? pyramid_center(cell) : from;
    int32_t index = pyramid_index(map, cell.x, cell.y);
    // It cuts corners over three cells, which is too few to undo a detour.
    for (int ahead = 0; ahead < 3 && index >= 0 && (index = routes->next[index]) >= 0; ahead++) {
        pyramid_point center = pyramid_xy(index % map->width + 0.5, index / map->width + 0.5);
        if (ahead > 0 && !pyramid_has_room(map, from, center)) break;
        target = center;
    }
    return pyramid_towards(from, target);
}

#endif
