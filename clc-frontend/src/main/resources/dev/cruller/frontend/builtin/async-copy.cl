// Copies by a whole work-group. Each work-item does its share at once, and waiting for an event is a barrier.

// Three components are copied as four.
@list shapes _,_ 2,2 3,4 4,4 8,8 16,16

@for TO,FROM in local,global global,local
event_t __start_copy(event_t event, $TO void *to, const $FROM void *from, size_t count, size_t stride) = START_COPY;

void __end_copy(void) = END_COPY;

void __await_copy(event_t event) = AWAIT_COPY;

@for T in numbers
@for N,ROOM in shapes
@for TO,FROM in local,global global,local
event_t async_work_group_copy($TO $T$N *to, const $FROM $T$N *from, size_t count, event_t event) {
    return async_work_group_strided_copy(to, from, count, 1, event);
}

@for T in numbers
@for N,ROOM in shapes
@for TO,FROM,WRITTEN,READ in local,global,i,i*stride global,local,i*stride,i
event_t async_work_group_strided_copy($TO $T$N *to, const $FROM $T$N *from, size_t count, size_t stride, event_t event) {
    event = __start_copy(event, to, from, count, stride);
    for (size_t i = get_local_linear_id(); i < count; i += __work_group_size()) {
        (($TO $T$ROOM *) to)[$WRITTEN] = ((const $FROM $T$ROOM *) from)[$READ];
    }
    __end_copy();
    return event;
}

@for A in private generic
void wait_group_events(int count, $A event_t *events) {
    for (int i = 0; i < count; i++) {
        __await_copy(events[i]);
    }
    barrier(CLK_LOCAL_MEM_FENCE | CLK_GLOBAL_MEM_FENCE);
}

@for T in numbers
@for N in _ widths
void prefetch(const global $T$N *p, size_t count) {}
