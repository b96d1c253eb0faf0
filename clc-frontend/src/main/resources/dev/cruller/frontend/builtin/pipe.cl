// Pipes. A pipe is a header of 128 bytes and then a ring of packets. The runtime sets the header's first two uints, the
// packet size and the capacity, and zeroes the rest.
//
// Writers and readers each have three counts of packets since the pipe was made: those reserved, those committed, and
// those that the other side may see. Commits come in any order, so the third catches up whenever the first two are
// equal. No work-item ever waits for another.
//
// A reservation holds its length in its high half and its first slot in its low half.

#define HEADER_SIZE 128
#define INVALID ULONG_MAX
enum { PACKET_SIZE, CAPACITY };
enum { WRITERS, READERS };
enum { RESERVED, COMMITTED, VISIBLE };

@list sides read,READERS write,WRITERS

@for ACCESS in read_only write_only
global uint *__header($ACCESS pipe uchar p) = SAME;

ulong __bits_of(reserve_id_t reservation) = SAME;

reserve_id_t __reserve_id(ulong bits) = SAME;

volatile global atomic_ulong *__count(global uint *header, int side, int which) {
    return (volatile global atomic_ulong *) header + 1 + 8 * side + which;
}

ulong __reserve(global uint *header, int side, uint length) {
    volatile global atomic_ulong *reserved = __count(header, side, RESERVED);
    ulong lead = side == WRITERS ? header[CAPACITY] : 0;
    ulong start = atomic_load(reserved);
    do {
        if (length == 0 || start + length > atomic_load(__count(header, 1 - side, VISIBLE)) + lead) {
            return INVALID;
        }
    } while (!atomic_compare_exchange_strong(reserved, &start, start + length));
    return (ulong) length << 32 | start % header[CAPACITY];
}

void __commit(global uint *header, int side, ulong reservation) {
    if (reservation != INVALID) {
        ulong length = reservation >> 32;
        ulong committed = atomic_fetch_add(__count(header, side, COMMITTED), length) + length;
        if (committed == atomic_load(__count(header, side, RESERVED))) {
            atomic_fetch_max(__count(header, side, VISIBLE), committed);
        }
    }
}

bool __covers(ulong reservation, uint index) {
    return reservation != INVALID && index < reservation >> 32;
}

global void *__packet(global uint *header, ulong reservation, uint index) {
    ulong slot = ((ulong) (uint) reservation + index) % header[CAPACITY];
    return (global uchar *) header + HEADER_SIZE + slot * header[PACKET_SIZE];
}

@since 200
@requires __opencl_c_pipes
bool is_valid_reserve_id(reserve_id_t reservation) {
    return __bits_of(reservation) != INVALID;
}

@for WAY,SIDE in sides
@since 200
@requires __opencl_c_pipes
reserve_id_t reserve_${WAY}_pipe(${WAY}_only pipe uchar p, uint length) {
    return __reserve_id(__reserve(__header(p), $SIDE, length));
}

@for WAY,SIDE in sides
@since 200
@requires __opencl_c_pipes
void commit_${WAY}_pipe(${WAY}_only pipe uchar p, reserve_id_t reservation) {
    __commit(__header(p), $SIDE, __bits_of(reservation));
}

@for GROUP,FEATURE in work_group,_ sub_group,cl_khr_subgroups
@for WAY,SIDE in sides
@since 200
@requires __opencl_c_pipes $FEATURE
reserve_id_t ${GROUP}_reserve_${WAY}_pipe(${WAY}_only pipe uchar p, uint length) {
    __require_one_length_in_$GROUP(length, 0);
    ulong reservation = INVALID;
    if (__local_index() == __start_of_$GROUP()) {
        reservation = __reserve(__header(p), $SIDE, length);
    }
    return __reserve_id(__exchange_$GROUP(reservation, 0U));
}

@for GROUP,FEATURE in work_group,_ sub_group,cl_khr_subgroups
@for WAY,SIDE in sides
@since 200
@requires __opencl_c_pipes $FEATURE
void ${GROUP}_commit_${WAY}_pipe(${WAY}_only pipe uchar p, reserve_id_t reservation) {
    __wait_$GROUP(0);
    if (__local_index() == __start_of_$GROUP()) {
        __commit(__header(p), $SIDE, __bits_of(reservation));
    }
}

void __read_packet(global uint *header, ulong reservation, uint index, generic void *packet) {
    __ir_copy(packet, __packet(header, reservation, index), header[PACKET_SIZE]);
}

void __write_packet(global uint *header, ulong reservation, uint index, const generic void *packet) {
    __ir_copy(__packet(header, reservation, index), packet, header[PACKET_SIZE]);
}

@for WAY,CONST in read,_ write,const
@since 200
@requires __opencl_c_pipes
int ${WAY}_pipe(${WAY}_only pipe uchar p, reserve_id_t reservation, uint index, $CONST generic void *packet) {
    if (!__covers(__bits_of(reservation), index)) {
        return -1;
    }
    __${WAY}_packet(__header(p), __bits_of(reservation), index, packet);
    return 0;
}

@for WAY,SIDE,CONST in read,READERS,_ write,WRITERS,const
@since 200
@requires __opencl_c_pipes
int ${WAY}_pipe(${WAY}_only pipe uchar p, $CONST generic void *packet) {
    ulong reservation = __reserve(__header(p), $SIDE, 1);
    if (reservation == INVALID) {
        return -1;
    }
    __${WAY}_packet(__header(p), reservation, 0, packet);
    __commit(__header(p), $SIDE, reservation);
    return 0;
}

@for ACCESS in read_only write_only
@since 200
@requires __opencl_c_pipes
uint get_pipe_num_packets($ACCESS pipe uchar p) {
    ulong taken = atomic_load(__count(__header(p), READERS, VISIBLE));
    return atomic_load(__count(__header(p), WRITERS, VISIBLE)) - taken;
}

@for ACCESS in read_only write_only
@since 200
@requires __opencl_c_pipes
uint get_pipe_max_packets($ACCESS pipe uchar p) {
    return __header(p)[CAPACITY];
}
