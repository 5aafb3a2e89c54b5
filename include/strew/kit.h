// Kits: a unit of rigid parts that repeats at each station of a row, and the spans that join each unit to the next.
#ifndef STREW_KIT_H
#define STREW_KIT_H

#include "choice.h"
#include "mesh.h"

#define STREW_MAX_KIT_GROUPS 256  // of a kit: parts and spans together
#define STREW_MAX_KIT_MEMBERS 256 // of a group
#define STREW_MAX_JOINTS 256      // in each list
#define STREW_MAX_PIECES 64       // of a span
#define STREW_MAX_UNIT_SIZE 4096  // instances at one station, with the pieces of its spans
#define STREW_MAX_SWITCHES 65536  // in each list

typedef enum strew_dealing {
    STREW_DEALING_RANDOM, // by the enabled members' weights
    STREW_DEALING_CYCLE   // the enabled members in turn
} strew_dealing;

// Where a member is dealt. At a start, an end or a corner, a group's members for that place replace its ordinary ones.
typedef enum strew_role {
    STREW_ROLE_ORDINARY,
    STREW_ROLE_START,  // the first station, or gap, of an open row
    STREW_ROLE_END,    // the last
    STREW_ROLE_CORNER, // for parts only
    STREW_ROLE_PICKED  // nowhere, unless a layer picks it
} strew_role;

typedef struct strew_kit_member {
    const char *name;          // unique in its group
    strew_choice choice;       // with no radius or niche. A span has no tilt, and its rotation takes an axis onto X
    bool enabled;              // default true
    strew_role role;           // default STREW_ROLE_ORDINARY
    const strew_joint *joints; // they come before the group's, which come before those of the model's mesh
    size_t joint_count;
} strew_kit_member;

STREW_API strew_kit_member strew_kit_member_default(void);

// A base model, which is the first member, and its variations.
typedef struct strew_kit_group {
    const char *name; // unique in the kit; ids and draws are made from it
    const strew_kit_member *members;
    size_t member_count;
    strew_dealing dealing;     // default STREW_DEALING_RANDOM
    const strew_joint *joints; // that all its members have
    size_t joint_count;
} strew_kit_group;

// A joint of a unit. The root is the layer's own model, if it has any.
typedef struct strew_socket {
    const char *part;  // null for whichever part, or the root, has a joint of that name
    const char *joint; // null for the part's pivot. With both null, the socket is the station itself
} strew_socket;

typedef enum strew_freedom {
    STREW_FREEDOM_FIXED,
    STREW_FREEDOM_AXIS, // turns about one axis
    STREW_FREEDOM_ALL   // turns about an axis that is drawn for each
} strew_freedom;

// A part moves and turns with its socket. It takes the layer's scale and its own, but not that of what it is on.
// It is left out wherever that is.
typedef struct strew_kit_part {
    strew_kit_group group;
    strew_socket on;          // default: the station
    const char *own_joint;    // the one of its own that meets the socket. Default null, for its pivot
    strew_freedom freedom;    // default STREW_FREEDOM_FIXED
    strew_vec3 axis;          // in the socket's space, of any length but 0. Default +Y
    strew_range turn_degrees; // what a free joint's turn is drawn from. Default -180 to 180
} strew_kit_part;

STREW_API strew_kit_part strew_kit_part_default(void);

// A span is stretched until the line along X through its pivot, between the ends of its bounds, runs from a socket of
// one unit to the same socket of the next. All zero is one straight piece from station to station.
typedef struct strew_kit_span {
    strew_kit_group group;
    const strew_socket *sockets; // a span for each
    size_t socket_count;
    float sag;       // metres that its middle hangs below the straight line
    uint32_t pieces; // the instances that it is made of. 0 gives 1, or 8 if it sags
    bool steps;      // stays level at the lower socket's height, in place of pitching
    bool overhead;   // may pass over what the layer avoids
} strew_kit_span;

// Parts may name each other in any order.
typedef struct strew_kit {
    const strew_kit_part *parts;
    size_t part_count;
    const strew_kit_span *spans;
    size_t span_count;
} strew_kit;

// Overrides `enabled`. Of two that name a member, the later counts.
typedef struct strew_switch {
    const char *group;
    const char *member; // null for all of the group's
    bool enabled;
} strew_switch;

typedef struct strew_deal_def {
    size_t station_count;
    bool closed; // with two or more stations, there is a gap after the last too
    uint64_t seed;
    const strew_switch *switches;
    size_t switch_count;
} strew_deal_def;

// One group's choices.
typedef struct strew_hand {
    const char *group; // the kit's own text
    bool is_span;
    const uint32_t *members; // an index for each station or gap, within the deal's `members`
    size_t count;
} strew_hand;

// The caller's arrays. A hand for each group, and groups x stations members, are always enough.
typedef struct strew_deal {
    strew_hand *hands;
    size_t hand_capacity;
    uint32_t *members;
    size_t member_capacity;
    size_t hand_count; // written by strew
} strew_deal;

// Deals the ordinary members of each group that has any enabled, as a layer does, and allocates nothing. It is an
// error if those all weigh 0. More stations never change the choices of the earlier ones.
STREW_API strew_status strew_kit_deal(const strew_kit *kit, const strew_deal_def *def, strew_deal *deal,
                                      strew_error *error);

#endif
