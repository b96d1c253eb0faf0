// Addressing and filtering. The sampler and the shape are constants in the code that runs. No coordinate can fault:
// every position is clamped to the image before it is read.

#define ADDRESSING(sampler) ((sampler) & 0xe)

int4 __fetch(global uchar *image, int2 shape, uint sampler, int3 at) {
    int3 inside = max(min(at, __last_texel(image, shape)), 0);
    int4 channels = __load_channels(image, inside);
    if (ADDRESSING(sampler) == CLK_ADDRESS_CLAMP) {
        bool isBorder = (at.x != inside.x) | (at.y != inside.y) | ((shape.x == 3) & (at.z != inside.z));
        channels &= isBorder ? 0 : -1;
    }
    return channels;
}

// A bit that no sampler of a program's has. With it, a linear filter keeps only eight bits of its weights.
uint __coarse_weights(void) {
    return 0x100;
}

// Along one axis: the texel at or before a coordinate, the next texel, and the bits of the next one's weight.
int3 __neighbors(float coordinate, int size, uint sampler) {
    if (ADDRESSING(sampler) == CLK_ADDRESS_REPEAT) {
        coordinate -= floor(coordinate);
    } else if (ADDRESSING(sampler) == CLK_ADDRESS_MIRRORED_REPEAT) {
        coordinate = __ir_fabs(coordinate - 2 * rint(0.5f * coordinate));
    }
    if (sampler & CLK_NORMALIZED_COORDS_TRUE) {
        coordinate *= size;
    }
    if (sampler & CLK_FILTER_LINEAR) {
        coordinate -= 0.5f;
    }
    float whole = floor(coordinate);
    int first = __ir_to_int(whole);
    int second = first + 1;
    if (ADDRESSING(sampler) == CLK_ADDRESS_REPEAT) {
        first += first < 0 ? size : first >= size ? -size : 0;
        second -= second >= size ? size : 0;
    }
    float weight = coordinate - whole;
    if (sampler & __coarse_weights()) {
        weight = rint(weight * 256) / 256;
    }
    return (int3) (first, second, as_int(weight));
}

// The neighbors along all three axes, four components apart. An axis that the image lacks has only one.
int16 __footprint(global uchar *image, int2 shape, uint sampler, float3 at) {
    int16 footprint = 0;
    footprint.s012 = __neighbors(at.x, __image_width(image), sampler);
    if (shape.x > 1) {
        footprint.s456 = __neighbors(at.y, __image_height(image), sampler);
    }
    if (shape.x > 2) {
        footprint.s89a = __neighbors(at.z, __image_depth(image), sampler);
    } else if (shape.y) {
        footprint.s8 = __ir_to_int(rint(at.z));
    }
    return footprint;
}

int4 __fetch(global uchar *image, int2 shape, uint sampler, float3 at) {
    return __fetch(image, shape, sampler, __footprint(image, shape, sampler, at).s048);
}

float4 __sample(global uchar *image, int2 shape, uint sampler, int3 at) {
    return __decode_channels(image, __fetch(image, shape, sampler, at));
}

// A texel with no weight plays no part, so it may be unset.
float4 __blend(float4 first, float4 second, int weightBits) {
    float weight = as_float(weightBits);
    float4 blended = fma(second, (float4) weight, first * (1 - weight));
    return select(blended, first, (float4) weight == 0);
}

float4 __filter_row(global uchar *image, int2 shape, uint sampler, int3 x, int y, int z) {
    float4 left = __sample(image, shape, sampler, (int3) (x.s0, y, z));
    return __blend(left, __sample(image, shape, sampler, (int3) (x.s1, y, z)), x.s2);
}

float4 __filter_slice(global uchar *image, int2 shape, uint sampler, int3 x, int3 y, int z) {
    float4 top = __filter_row(image, shape, sampler, x, y.s0, z);
    return shape.x < 2 ? top : __blend(top, __filter_row(image, shape, sampler, x, y.s1, z), y.s2);
}

float4 __sample(global uchar *image, int2 shape, uint sampler, float3 at) {
    int16 around = __footprint(image, shape, sampler, at);
    if (!(sampler & CLK_FILTER_LINEAR)) {
        return __sample(image, shape, sampler, around.s048);
    }
    float4 front = __filter_slice(image, shape, sampler, around.s012, around.s456, around.s8);
    if (shape.x < 3) {
        return front;
    }
    return __blend(front, __filter_slice(image, shape, sampler, around.s012, around.s456, around.s9), around.sa);
}
