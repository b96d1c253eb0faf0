// Copies by a whole work-group. Each work-item does its share at once, and waiting for an event is a barrier.

// Three components are copied as four.
@list shapes _,_ 2,2 3,4 4,4 8,8 16,16

ulong __bits_of(event_t event) = SAME;

event_t __event_of(ulong bits) = SAME;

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
    for (size_t i = get_local_linear_id(); i < count; i += __work_group_size()) {
        (($TO $T$ROOM *) to)[$WRITTEN] = ((const $FROM $T$ROOM *) from)[$READ];
    }
    return __event_of(__bits_of(event) | 1);
}

@for A in private generic
void wait_group_events(int count, $A event_t *events) {
    barrier(CLK_LOCAL_MEM_FENCE | CLK_GLOBAL_MEM_FENCE);
}

@for T in numbers
@for N in _ widths
void prefetch(const global $T$N *p, size_t count) {}
