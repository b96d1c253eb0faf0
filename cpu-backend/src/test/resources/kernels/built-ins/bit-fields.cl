// Every offset and count that a byte has, against a loop over the bits; and the integer dot products.
// options: -cl-std=CL3.0

#define CHECK(condition) if (!(condition)) failed[get_global_linear_id()] = __LINE__

// test: test
// global: 81
// arg: int[81]
// expect failed: 0
kernel void test(global int *failed) {
    uint offset = get_global_id(0) % 9, count = get_global_id(0) / 9;
    if (offset + count <= 8) {
        uchar base = 0xb2, inserted = base, field = 0;
        for (uint i = 0; i < count; i++) {
            inserted = (inserted & ~(1 << (offset + i))) | ((0x69 >> i) & 1) << (offset + i);
            field |= ((base >> (offset + i)) & 1) << i;
        }
        int extended = count > 0 && field >> (count - 1) ? field - (1 << count) : field;
        CHECK(bitfield_insert(base, (uchar) 0x69, offset, count) == inserted);
        CHECK(bitfield_extract_unsigned((char) base, offset, count) == field);
        CHECK(bitfield_extract_signed((uchar2) base, offset, count).y == extended);
        CHECK(bitfield_extract_signed((ulong) base << 56, 56 + offset, count) == extended);
    }
    CHECK(bitfield_insert(1, -7 - (int) count, 0, 32) == -7 - (int) count);
    CHECK(bit_reverse(1U << offset) == 0x80000000U >> offset && bit_reverse(3UL << count) == 3UL << (62 - count));
    CHECK(bit_reverse((short) (1 << offset)) == (short) (0x8000 >> offset));

    char k = offset;
    CHECK(dot((char4) (k, -2, 3, -128), (uchar4) (1, 2, 3, 255)) == k + 5 - 128 * 255);
    CHECK(dot_4x8packed_uu_uint(0xff000000 | k, 0xff000002) == 255 * 255 + 2 * k);
    CHECK(dot_acc_sat_4x8packed_ss_int(k, 0xff, INT_MIN + 4) == INT_MIN + max(4 - k, 0));
}
