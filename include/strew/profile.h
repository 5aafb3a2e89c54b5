// Profiles, for editor tools: a list of candidates in an area, the rejected among them, with the caller's own steps.
//
//     sample -> find the ground -> choose an entry and pose it -> each rule in turn
#ifndef STREW_PROFILE_H
#define STREW_PROFILE_H

#include "random.h"
#include "world.h"

#define STREW_MAX_PROFILE_CANDIDATES 16777216

typedef struct strew_candidate {
    uint64_t id; // its entry and its pose are drawn from it
    strew_xyz position;
    strew_vec3 normal;   // of the surface
    strew_quat rotation; // unit length
    strew_vec3 scale;    // along the model's own axes
    uint32_t entry;      // an index of the profile's entries
    bool valid;
    const char *reason; // why it is not valid: a `strew_reason_name`, "invalid" or the caller's own text. Else null
} strew_candidate;

// What a caller's step knows besides its candidate.
typedef struct strew_profile_step_context {
    void *user;
    strew_region area;
    size_t index, count;            // the candidate's place in the list, and the list's length
    const strew_candidate *earlier; // the list. For a rule, those before `index` are final
    strew_pcg32 random;             // a stream for this candidate alone
} strew_profile_step_context;

// May change anything but the id, `valid` and `reason`. Returns null, or a reason to reject the candidate that lasts
// as long as the list. A number that is not finite, a place outside the world, a normal or rotation with no length, an
// entry that the profile does not have, or a change to `valid` or `reason` is "invalid": the step's changes are undone,
// and the candidate is rejected.
typedef const char *strew_profile_step(strew_profile_step_context *context, strew_candidate *candidate);

typedef enum strew_rule_kind {
    STREW_RULE_SLOPE,
    STREW_RULE_HEIGHT,
    STREW_RULE_SPACING,
    STREW_RULE_COLLISION,
    STREW_RULE_CUSTOM
} strew_rule_kind;

typedef struct strew_profile_rule {
    strew_rule_kind kind;
    strew_profile_step *step; // this and `user` are for STREW_RULE_CUSTOM
    void *user;
} strew_profile_rule;

typedef struct strew_band_rule {
    bool on;         // default false
    strew_band band; // its weight is the chance of keeping a candidate. Default: any
} strew_band_rule;

// Against the candidates already accepted, in plan.
typedef struct strew_spacing_rule {
    bool on;        // default false
    float distance; // metres, up to STREW_MAX_SPACING, to which the two entries' radii add. Default 0
} strew_spacing_rule;

typedef struct strew_collision_rule {
    bool on;                          // default false
    const strew_obstacles *obstacles; // required when on
    strew_collider collider;          // default STREW_COLLIDER_BOX
    const strew_bounds *bounds;       // one for each entry, at scale 1. When on, give these or `world`
    const strew_world *world;         // whose models the entries name
} strew_collision_rule;

// Plain data: whatever it points to is borrowed.
typedef struct strew_profile {
    const strew_choice *entries; // at least one must have some weight. Their niches are not used
    size_t entry_count;          // up to STREW_MAX_CHOICES
    size_t count;                // of candidates. Default 0, for the density
    double density;              // candidates per square metre, 0 or more. Default 0
    strew_pose pose;             // with the align ratio

    strew_band_rule slope;  // degrees between the normal and +Y
    strew_band_rule height; // metres, before the pose's offset
    strew_spacing_rule spacing;
    strew_collision_rule collision;

    // The order, which must name each of those that is on. Default: those four, as above
    const strew_profile_rule *rules;
    size_t rule_count;
} strew_profile;

STREW_API strew_profile strew_profile_default(void);

// A layer's models, pose, slope, altitude, spacing and obstacles, with enough candidates to come near its density.
// Its pattern and its other rules are left behind. The world must outlive the profile.
STREW_API strew_status strew_profile_from_layer(const strew_world *world, uint32_t layer, strew_profile *profile,
                                                strew_error *error);

// Makes the candidates. Each starts at a uniformly random point of the area, at a height of 0 with a normal of +Y.
// Then the step, if there is one, may move it within the area, and then it lands on the ground, if there is one.
typedef struct strew_sampler {
    const strew_ground *ground; // terrain, or a mesh ground, which is found by rays from its ceiling
    strew_profile_step *step;   // with no ground, it gives the height and the normal too
    void *user;
} strew_sampler;

// One use of a profile.
typedef struct strew_stroke {
    strew_region area;     // up to 262,144 m each way. Default: empty
    strew_sampler sampler; // needs a ground, a step or both
    uint64_t seed;         // default 0
    strew_allocator allocator;
    strew_isa isa; // default STREW_ISA_BEST
} strew_stroke;

STREW_API strew_stroke strew_stroke_default(void);

typedef struct strew_candidates {
    size_t capacity;
    strew_candidate *items;
    size_t count, valid_count; // written by strew
} strew_candidates;

// The length of the list: the profile's count, or else density x area to the nearest whole number. 0 for an empty area
// and for numbers that `strew_profile_apply` refuses.
STREW_API size_t strew_profile_count(const strew_profile *profile, strew_region area);

// Replaces the list, which must have the capacity. Steps are called on this thread, in the order of the candidates.
// On failure none has been called, and the list is as it was.
STREW_API strew_status strew_profile_apply(const strew_profile *profile, const strew_stroke *stroke,
                                           strew_candidates *candidates, strew_error *error);

#endif
