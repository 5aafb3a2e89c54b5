// An assembly: a layer's own models and its kit, worked out for the stages.
//
// The stations of a block go through the sieve as any candidates do. Then each group is posed at all of them at once,
// in a block of its own where later groups can find it, and the instances that land in the window are kept.
#ifndef STREW_PLACE_ASSEMBLY_H
#define STREW_PLACE_ASSEMBLY_H

#include "place/deck.h"
#include "place/posing.h"

#include <strew/along.h>

// The columns of a block of stations, after those of any candidate and their frames.
enum {
    STREW_FORWARD = STREW_FRAME + 4,
    STREW_UPWARD = STREW_FORWARD + 3,    // the curve's normal, and then the station's own up
    STREW_OWN_HEIGHT = STREW_UPWARD + 3, // not a number for one that stands on the ground
    STREW_SIDEWAYS,                      // metres to the right
    STREW_ROW,
    STREW_STATION, // its number in that row
    STREW_MARKS,
    STREW_SOCKET, // three columns: where the span in hand is held
    STREW_STATION_COLUMNS = STREW_SOCKET + 3
};

enum {
    STREW_MARK_OWN = 1, // the block makes its parts. If not, it is there only to end a span
    STREW_MARK_GAP = 2, // the next in the block is the next in its row
    STREW_MARK_CORNER = 4,
    STREW_MARK_CROSSES = 8 // its gap passes through something that the layer avoids
};

// The columns of a group's block. Its ids and choices are where a candidate's are.
enum {
    STREW_PLACED_X = STREW_X, // metres from the station
    STREW_PLACED_Z = STREW_Z,
    STREW_PLACED_Y = STREW_HEIGHT,
    STREW_IS_PRESENT = STREW_RANK,
    STREW_PLACED_SCALE = STREW_NORMAL_X,
    STREW_PLACED_ROTATION = STREW_CHOICE + 1,
    STREW_GROUP_COLUMNS = STREW_PLACED_ROTATION + 4
};

// The columns of finished instances, after the first of any candidate.
enum {
    STREW_POSED_ROTATION = STREW_HEIGHT + 1,
    STREW_POSED_SCALE = STREW_POSED_ROTATION + 4,
    STREW_POSED_MODEL = STREW_REASON + 1,
    STREW_POSED_COLUMNS
};

// The columns of tables with a row for each member: of a joint, and of the members themselves.
enum { STREW_JOINT_POSITION, STREW_JOINT_ROTATION = 3, STREW_JOINT_COLUMNS = 7 };
enum {
    STREW_MEMBER_PIVOT,       // a span's is at its start
    STREW_MEMBER_STRETCH = 3, // for a span: its scale for each metre of length on one axis, and 0 on the others
    STREW_MEMBER_COLUMNS = 6
};

// Groups are numbered: the station itself, the layer's own models, the kit's parts, and its spans.
enum { STREW_STATION_GROUP, STREW_ROOT_GROUP, STREW_FIRST_KIT_GROUP };

typedef struct strew_mount {
    uint32_t group;
    strew_block joint; // of that group. With no words, it is the station itself
} strew_mount;

#define STREW_NO_MEMBER UINT32_MAX

typedef struct strew_choosing {
    uint32_t member; // may be STREW_NO_MEMBER
    const strew_pick *pick;
} strew_choosing;

typedef struct strew_group_plan {
    uint64_t key;
    strew_deck decks[STREW_ROLE_PICKED]; // by role
    strew_choosing *picks;
    size_t pick_count;
    bool is_used, is_plain; // ever dealt or picked; and always as the same member
    strew_posing posing;
    strew_block members;
    strew_mount *mounts; // one for a part
    size_t mount_count;
    const strew_kit_part *part; // null for the root and for spans
    const strew_kit_span *span; // null for the others
    strew_vec3 axis;            // the part's, of unit length
    uint32_t pieces;
    bool has_pivot;   // any member is held by some point other than its origin
    double size;      // its largest scale
    double reach;     // the most metres to a part's origin from its station, or to a span's from its own line
    double overshoot; // how many of its lengths a span's origin can be from its start
} strew_group_plan;

typedef struct strew_assembly {
    strew_group_plan *groups;
    uint32_t group_count;
    uint32_t order[STREW_FIRST_KIT_GROUP + STREW_MAX_KIT_GROUPS]; // of those in use: each comes after what it is on
    uint32_t order_count;
    uint32_t unit_size; // the most instances at a station
    bool has_spans, has_low_spans, has_corners;
    double part_reach, span_reach, span_overshoot; // the greatest among its groups
    double socket_reach;                           // the most metres from a station to where a span is held
} strew_assembly;

// Stations on their way through an assembly.
typedef struct strew_workshop {
    const strew_along *along;
    const strew_assembly *assembly;
    strew_rect ground;
    strew_block stations; // with STREW_STATION_COLUMNS
    strew_word *groups;   // a block for each, as long as that of the stations
} strew_workshop;

static inline strew_block strew_group_block(const strew_workshop *shop, uint32_t group) {
    strew_block block = shop->stations;
    block.words = shop->groups + (size_t)group * STREW_GROUP_COLUMNS * block.capacity;
    return block;
}

#endif
