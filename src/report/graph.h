/* The causal graph, drawn. */
#ifndef FL_SRC_REPORT_GRAPH_H
#define FL_SRC_REPORT_GRAPH_H

#include "src/report/document.h"
#include "src/report/layout.h"
#include "src/report/report.h"

/* Some edges, and the types that they touch. */
typedef struct {
    const report_model *report;
    const report_edge **edges;
    size_t edge_count;
    uint32_t *types; /* by subsystem, then name */
    size_t type_count;
    size_t *places; /* by catalog id: where the type stands in `types` */
    bool grouped;   /* some type has a subsystem */
} graph_view;

/* The first `count` accepted edges, and those that a finding rests on. */
fl_status graph_view_make(const report_model *report, size_t count, fl_arena *arena, graph_view *view,
                          fl_error *error);

static inline const fl_event_type *graph_type(const graph_view *view, size_t place) {
    return report_type(view->report, view->types[place]);
}

/* The end of the run of types that share the subsystem of the one at `start`. */
size_t graph_group_end(const graph_view *view, size_t start);

/* Inline SVG: boxes and arrows, which suits a few dozen edges. Writes nothing when it fails. */
fl_status graph_draw_flow(document *doc, const graph_view *view, fl_arena *arena, fl_error *error);
/* Inline SVG: types around a ring, where every name stays readable however many edges there are. */
fl_status graph_draw_ring(document *doc, const graph_view *view, fl_arena *arena, fl_error *error);
void graph_write_mermaid(fl_buffer *out, const graph_view *view);
void graph_write_dot(fl_buffer *out, const graph_view *view, fl_text caption);

/* What both SVG drawings are made of. An edge and a type are left open, and closed with </a> and </g>. */
void graph_open_edge(document *doc, const report_edge *edge, const layout_arrow *arrow);
void graph_open_type(document *doc, const graph_view *view, size_t place);
/* How many bytes of `text` fit in `columns` cells of a fixed-width font. Sets `used` to the cells taken. */
size_t graph_fit_text(fl_text text, size_t columns, size_t *used);

#endif
