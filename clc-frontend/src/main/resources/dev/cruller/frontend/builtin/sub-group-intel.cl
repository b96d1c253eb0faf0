// cl_intel_subgroups, with its _char and _short. The shuffles take vectors of more types than the extensions ask for.

@list shuffled int,_ uint,_ long,_ ulong,_ float,_ double,_ half,_
@list narrow short,cl_intel_subgroups_short ushort,cl_intel_subgroups_short
@list narrow char,cl_intel_subgroups_char uchar,cl_intel_subgroups_char
@list blocks _,uint,_,_ _,uint,2,_ _,uint,4,_ _,uint,8,_
@list blocks _ui,uint,_,_short|cl_intel_subgroups_char _ui,uint,2,_short|cl_intel_subgroups_char
@list blocks _ui,uint,4,_short|cl_intel_subgroups_char _ui,uint,8,_short|cl_intel_subgroups_char
@list blocks _us,ushort,_,_short _us,ushort,2,_short _us,ushort,4,_short _us,ushort,8,_short _us,ushort,16,_short
@list blocks _uc,uchar,_,_char _uc,uchar,2,_char _uc,uchar,4,_char _uc,uchar,8,_char _uc,uchar,16,_char

@for T,EXTENSION in shuffled narrow
@elementwise
@fixed member
@requires cl_intel_subgroups $EXTENSION
$T intel_sub_group_shuffle($T data, uint member) {
    return __exchange_active(data, member);
}

@for T,EXTENSION in shuffled narrow
@elementwise
@fixed mask
@requires cl_intel_subgroups $EXTENSION
$T intel_sub_group_shuffle_xor($T data, uint mask) {
    return __exchange_active(data, get_sub_group_local_id() ^ mask);
}

@for T,EXTENSION in shuffled narrow
@elementwise
@fixed delta
@requires cl_intel_subgroups $EXTENSION
$T intel_sub_group_shuffle_down($T current, $T next, uint delta) {
    uint member = get_sub_group_local_id() + delta;
    $T near = __exchange_active(current, member);
    $T far = __exchange_active(next, member - get_max_sub_group_size());
    return member < get_max_sub_group_size() ? near : far;
}

@for T,EXTENSION in shuffled narrow
@elementwise
@fixed delta
@requires cl_intel_subgroups $EXTENSION
$T intel_sub_group_shuffle_up($T previous, $T current, uint delta) {
    return intel_sub_group_shuffle_down(previous, current, get_max_sub_group_size() - delta);
}

@for T,EXTENSION in narrow
@requires $EXTENSION
$T intel_sub_group_broadcast($T value, uint member) {
    return __broadcast_sub_group(value, member);
}

@for KIND in reduce scan_inclusive scan_exclusive
@for OP in add min max
@for T,EXTENSION in narrow
@requires $EXTENSION
$T intel_sub_group_${KIND}_$OP($T value) {
    return __sub_group_${KIND}_$OP(value);
}

@for T in uchar ushort uint
$T __misplaced_block_if($T value, bool isUndefined) = UNDEFINED_IF MISPLACED_BLOCK;

@for SUFFIX,T,N,EXTENSION in blocks
@requires cl_intel_subgroups$EXTENSION
$T$N intel_sub_group_block_read$SUFFIX$N(const global $T *p) {
    __require_one_address_in_sub_group((ulong) p, 0);
    bool isMisplaced = (ulong) p % 4 != 0;
    p += get_sub_group_local_id();
    return ($T$N) ($each(, __misplaced_block_if(p[$I * get_max_sub_group_size()], isMisplaced)));
}

@for SUFFIX,T,N,EXTENSION in blocks
@requires cl_intel_subgroups$EXTENSION
void intel_sub_group_block_write$SUFFIX$N(global $T *p, $T$N data) {
    __require_one_address_in_sub_group((ulong) p, 0);
    bool isMisplaced = (ulong) p % 16 != 0;
    p += get_sub_group_local_id();
    $each(; p[$I * get_max_sub_group_size()] = __misplaced_block_if((($T *) &data)[$I], isMisplaced));
}

void __check_block(int2 at) {
    __require_one_column_in_sub_group(at.x, 0);
    __require_one_row_in_sub_group(at.y, 0);
}

// An image block is raw bytes, and x counts them. Each byte outside the image repeats that of the nearest texel.
uint __block_byte(global uchar *image, int x, int y) {
    int size = __texel_size(image);
    int3 last = __last_texel(image, (int2) (2, false));
    int3 texel = clamp((int3) ((x & -size) / size, y, 0), (int3) 0, last);
    return __texel_address(image, texel)[x & (size - 1)];
}

@for T in uchar ushort uint
$T __block_element_$T(global uchar *image, int2 at, int row) {
    int x = at.x + sizeof($T) * get_sub_group_local_id();
    int y = at.y + row;
    uint low = __block_byte(image, x, y) | __block_byte(image, x + 1, y) << 8;
    return sizeof($T) <= 2 ? low : low | __block_byte(image, x + 2, y) << 16 | __block_byte(image, x + 3, y) << 24;
}

@for SUFFIX,T,N,EXTENSION in blocks
@for ACCESS in read_only read_write
@requires cl_intel_subgroups$EXTENSION __opencl_c_images
$T$N intel_sub_group_block_read$SUFFIX$N($ACCESS image2d_t image, int2 at) {
    __check_block(at);
    return ($T$N) ($each(, __block_element_$T(__texels(image), at, $I)));
}

@for T in uchar ushort uint
void __set_block_element(global uchar *image, int2 at, int row, $T value) {
    long x = at.x + (long) sizeof($T) * get_sub_group_local_id();
    uint y = at.y + row;
    long rowSize = (long) __image_width(image) * __texel_size(image);
    if (x >= 0 && y < __image_height(image)) {
        for (int i = 0; i < sizeof($T) && x + i < rowSize; i++) {
            __texel_address(image, (int3) (0, y, 0))[x + i] = value >> (8 * i);
        }
    }
}

@for SUFFIX,T,N,EXTENSION in blocks
@for ACCESS in write_only read_write
@requires cl_intel_subgroups$EXTENSION __opencl_c_images
void intel_sub_group_block_write$SUFFIX$N($ACCESS image2d_t image, int2 at, $T$N data) {
    __check_block(at);
    $each(; __set_block_element(__texels(image), at, $I, (($T *) &data)[$I]));
}
