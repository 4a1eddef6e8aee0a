// RUN: ! --load-dialect=Handmade.td --load-dialect=BadOverlays.td -DNAMES
// RUN: ! --load-dialect=Handmade.td --load-dialect=BadOverlays.td -DFORMATS
// RUN: ! --load-dialect=Handmade.td --load-dialect=BadOverlays.td -DENDLESS
