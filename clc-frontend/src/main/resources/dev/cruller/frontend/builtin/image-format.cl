// How texels lie in memory. The format is a constant in the code that runs, so every test of it folds away.
//
// An image here is a pointer to its first texel. Its shape is its number of dimensions and whether it is an array. A
// position is x, y, and then z or the layer. Channels are in the order of memory, as integers or the bits of floats.

// A kernel sees the Y plane of such an image.
#define NV12_INTEL 0x410E

@for NAME,PROPERTY in width,WIDTH height,HEIGHT depth,DEPTH layers,LAYERS order,CHANNEL_ORDER type,CHANNEL_TYPE
int __image_$NAME(global uchar *image) = IMAGE_INFO $PROPERTY;

@for NAME,PROPERTY in row,ROW slice,SLICE
long __image_${NAME}_pitch(global uchar *image) = IMAGE_INFO ${PROPERTY}_PITCH;

int3 __last_texel(global uchar *image, int2 shape) {
    int slices = shape.x == 3 ? __image_depth(image) : shape.y ? __image_layers(image) : 1;
    return (int3) (__image_width(image), shape.x > 1 ? __image_height(image) : 1, slices) - 1;
}

// The width of each channel. Where a packed type has no alpha, one spare bit stands in for it.
int4 __channel_bits(int type) {
    switch (type) {
        case CLK_SNORM_INT8: case CLK_UNORM_INT8: case CLK_SIGNED_INT8: case CLK_UNSIGNED_INT8: return 8;
        case CLK_SIGNED_INT32: case CLK_UNSIGNED_INT32: case CLK_FLOAT: return 32;
        case CLK_UNORM_SHORT_565: return (int4) (5, 6, 5, 1);
        case CLK_UNORM_SHORT_555: return (int4) (5, 5, 5, 1);
        case CLK_UNORM_INT_101010: return (int4) (10, 10, 10, 1);
        case CLK_UNORM_INT_101010_2: return (int4) (10, 10, 10, 2);
        default: return 16;
    }
}

// Where each channel starts in its 32-bit word.
int4 __channel_shifts(int type) {
    int4 bits = __channel_bits(type);
    if (bits.x == bits.w) {
        return ((int4) (0, 1, 2, 3) * bits) & 31;
    }
    int alpha = bits.w == 2 ? 2 : 0;
    return (int4) (alpha + bits.z + bits.y, alpha + bits.z, alpha, 0);
}

int __texel_size(global uchar *image) {
    int4 bits = __channel_bits(__image_type(image));
    if (bits.x != bits.w) {
        return bits.x == 5 ? 2 : 4;
    }
    switch (__image_order(image)) {
        case CLK_R: case CLK_A: case CLK_INTENSITY: case CLK_LUMINANCE: case CLK_DEPTH: case NV12_INTEL:
            return bits.x / 8;
        case CLK_RG: case CLK_RA: return bits.x / 4;
        default: return bits.x / 2;
    }
}

global uchar *__texel_address(global uchar *image, int3 at) {
    long row = at.z * __image_slice_pitch(image) + at.y * __image_row_pitch(image);
    return image + (row + (long) at.x * __texel_size(image));
}

bool __is_signed(int type) {
    return type == CLK_SNORM_INT8 || type == CLK_SNORM_INT16 || (type >= CLK_SIGNED_INT8 && type <= CLK_SIGNED_INT32);
}

int4 __load_channels(global uchar *image, int3 at) {
    global uchar *texel = __texel_address(image, at);
    uint4 words = 0;
    switch (__texel_size(image)) {
        case 1: words.x = *texel; break;
        case 2: words.x = *(global ushort *) texel; break;
        case 4: words.x = *(global uint *) texel; break;
        case 8: words.xy = *(global uint2 *) texel; break;
        default: words = *(global uint4 *) texel;
    }
    int type = __image_type(image);
    int4 bits = __channel_bits(type);
    uint4 shifts = as_uint4(__channel_shifts(type));
    words = bits.x == 32 ? words : bits.x == 16 ? words.xxyy : words.xxxx;
    uint4 spare = as_uint4(32 - bits);
    if (__is_signed(type)) {
        return as_int4(words << (spare - shifts)) >> as_int4(spare);
    }
    int4 channels = as_int4((words >> shifts) & ((uint4) UINT_MAX >> spare));
    // Its alpha is one, but that of its border is zero.
    channels.w = __image_order(image) == CLK_RGBx ? 1 : channels.w;
    return channels;
}

void __store_channels(global uchar *image, int3 at, int4 channels) {
    int type = __image_type(image);
    int4 bits = __channel_bits(type);
    uint4 masks = (uint4) UINT_MAX >> as_uint4(32 - bits);
    masks.w = bits.w == 1 ? 0 : masks.w;
    uint4 words = (as_uint4(channels) & masks) << as_uint4(__channel_shifts(type));
    if (bits.x < 32) {
        words.xy = words.even | words.odd;
    }
    if (bits.x < 16) {
        words.x |= words.y;
    }
    global uchar *texel = __texel_address(image, at);
    switch (__texel_size(image)) {
        case 1: *texel = words.x; break;
        case 2: *(global ushort *) texel = words.x; break;
        case 4: *(global uint *) texel = words.x; break;
        case 8: *(global uint2 *) texel = words.xy; break;
        default: *(global uint4 *) texel = words;
    }
}

// The largest value of each channel of an integer or normalised type.
uint4 __channel_limits(int type) {
    return (uint4) UINT_MAX >> as_uint4(32 - __channel_bits(type) + (int) __is_signed(type));
}

// The two sRGB curves take their roots by Newton's method, from a guess made of square roots. That is more than exact
// enough for eight bits, and spares every image function the cost of building pow.

float __linear_from_srgb(float encoded) {
    float base = (encoded + 0.055f) / 1.055f;
    float square = base * base;
    float fifthRoot = __ir_sqrt(__ir_sqrt(base * __ir_sqrt(base)));
    for (int i = 0; i < 3; i++) {
        float rootSquared = fifthRoot * fifthRoot;
        fifthRoot = (4 * fifthRoot + square / (rootSquared * rootSquared)) / 5;
    }
    return encoded <= 0.04045f ? encoded / 12.92f : square * fifthRoot;
}

float __srgb_from_linear(float linear) {
    float bounded = linear > 1 ? 1 : linear;
    float cube = bounded * __ir_sqrt(__ir_sqrt(bounded));
    float root = __ir_sqrt(__ir_sqrt(bounded * __ir_sqrt(bounded)));
    for (int i = 0; i < 4; i++) {
        root = (2 * root + cube / (root * root)) / 3;
    }
    return linear > 0.0031308f ? 1.055f * root - 0.055f : 12.92f * linear;
}

float4 __decode_channels(global uchar *image, int4 channels) {
    int type = __image_type(image);
    if (type == CLK_FLOAT) {
        return as_float4(channels);
    }
    if (type == CLK_HALF_FLOAT) {
        return (float4) (__ir_half_to_float(channels.x), __ir_half_to_float(channels.y),
                __ir_half_to_float(channels.z), __ir_half_to_float(channels.w));
    }
    int4 limits = as_int4(__channel_limits(type));
    if (__is_signed(type)) {
        channels = max(channels, -limits);
    }
    float4 values = convert_float4(channels) / convert_float4(limits);
    if (__image_order(image) == CLK_sRGBA || __image_order(image) == CLK_sBGRA) {
        values.xyz = (float3) (__linear_from_srgb(values.x), __linear_from_srgb(values.y), __linear_from_srgb(values.z));
    }
    return values;
}

int4 __encode_channels(global uchar *image, float4 values) {
    int type = __image_type(image);
    if (type == CLK_FLOAT) {
        return as_int4(values);
    }
    if (type == CLK_HALF_FLOAT) {
        return (int4) (__ir_float_to_half(values.x), __ir_float_to_half(values.y),
                __ir_float_to_half(values.z), __ir_float_to_half(values.w));
    }
    if (__image_order(image) == CLK_sRGBA || __image_order(image) == CLK_sBGRA) {
        values.xyz = (float3) (__srgb_from_linear(values.x), __srgb_from_linear(values.y), __srgb_from_linear(values.z));
    }
    int4 limits = as_int4(__channel_limits(type));
    return clamp(convert_int4_sat_rte(values * convert_float4(limits)), __is_signed(type) ? ~limits : 0, limits);
}

int4 __encode_channels(global uchar *image, int4 values) {
    int4 limits = as_int4(__channel_limits(__image_type(image)));
    return clamp(values, ~limits, limits);
}

int4 __encode_channels(global uchar *image, uint4 values) {
    return as_int4(min(values, __channel_limits(__image_type(image))));
}

// Channels that are all zero give the border colour of each order.
@for T in int float
${T}4 __color_of_channels(global uchar *image, ${T}4 channels) {
    switch (__image_order(image)) {
        case CLK_R: case CLK_DEPTH: case NV12_INTEL: return (${T}4) (channels.x, 0, 0, 1);
        case CLK_A: return (${T}4) (0, 0, 0, channels.x);
        case CLK_RG: return (${T}4) (channels.xy, 0, 1);
        case CLK_RA: return (${T}4) (channels.x, 0, 0, channels.y);
        case CLK_RGB: return (${T}4) (channels.xyz, 1);
        case CLK_BGRA: case CLK_sBGRA: return channels.zyxw;
        case CLK_ARGB: return channels.yzwx;
        case CLK_ABGR: return channels.wzyx;
        case CLK_INTENSITY: return channels.xxxx;
        case CLK_LUMINANCE: return (${T}4) (channels.xxx, 1);
        default: return channels;
    }
}

@for T in int uint float
${T}4 __channels_of_color(global uchar *image, ${T}4 color) {
    switch (__image_order(image)) {
        case CLK_A: return color.wwww;
        case CLK_RA: return color.xwww;
        case CLK_BGRA: case CLK_sBGRA: return color.zyxw;
        case CLK_ARGB: return color.wxyz;
        case CLK_ABGR: return color.wzyx;
        default: return color;
    }
}
