// The built-in kernel of cl_intel_motion_estimation: a full search for the best match of each block.
//
// The launch has a work-item for each pixel, and the one at a macroblock's first pixel searches for it. Results go
// by 16x16 macroblock in row-major order, and by block in row-major order within each. Vectors are in quarter pixels.

typedef struct {
    uint block_type;    // 0, 1 or 2 for a side of 16, 8 or 4
    uint subpixel_mode; // 0, 1 or 2 for whole, half or quarter pixels
    uint haar;
    uint search_path;   // 0, 1 or 5 for a radius of 2, 4 or 16 by 12
} accelerator_intel_t;

#define MACROBLOCK 16

constant sampler_t EDGE = CLK_NORMALIZED_COORDS_FALSE | CLK_ADDRESS_CLAMP_TO_EDGE | CLK_FILTER_NEAREST;

static int luma(read_only image2d_t image, int2 pixel) {
    return (int) (read_imagef(image, EDGE, pixel).x * 255.0f + 0.5f);
}

static int luma_between(read_only image2d_t image, int2 quarters) {
    int2 pixel = quarters >> 2;
    int2 far = quarters & 3;
    if ((far.x | far.y) == 0) {
        return luma(image, pixel);
    }
    int sum = 0;
    for (int corner = 0; corner < 4; corner++) {
        int2 side = (int2) (corner & 1, corner >> 1);
        int2 weight = side * far + (1 - side) * (4 - far);
        sum += weight.x * weight.y * luma(image, pixel + side);
    }
    return (sum + 8) >> 4;
}

// The sum of absolute differences, of the pixels themselves or of the Haar transform of each 2x2 square.
static uint distortion(read_only image2d_t source, read_only image2d_t reference, int2 origin, int side, int2 motion,
                       bool haar) {
    uint total = 0;
    for (int y = 0; y < side; y += 2) {
        for (int x = 0; x < side; x += 2) {
            int4 square = 0;
            for (int corner = 0; corner < 4; corner++) {
                int2 pixel = origin + (int2) (x + (corner & 1), y + (corner >> 1));
                square = (int4) (square.yzw, luma(source, pixel) - luma_between(reference, pixel * 4 + motion));
            }
            if (haar) {
                int4 rows = (int4) (square.even + square.odd, square.even - square.odd);
                square = (int4) (rows.even + rows.odd, rows.even - rows.odd);
            }
            uint4 sizes = abs(square);
            total += sizes.x + sizes.y + sizes.z + sizes.w;
        }
    }
    return haar ? total / 2 : total;
}

kernel void block_motion_estimate_intel(accelerator_intel_t accelerator, read_only image2d_t src_image,
                                        read_only image2d_t ref_image, global short2 *prediction_motion_vector_buffer,
                                        global short2 *motion_vector_buffer, global ushort *residuals) {
    int2 offset = (int2) ((int) get_global_offset(0), (int) get_global_offset(1));
    int2 id = (int2) ((int) get_global_id(0), (int) get_global_id(1)) - offset;
    if ((id.x | id.y) % MACROBLOCK != 0) {
        return;
    }
    int macroblock = id.y / MACROBLOCK * (((int) get_global_size(0) + MACROBLOCK - 1) / MACROBLOCK) + id.x / MACROBLOCK;
    int side = MACROBLOCK >> accelerator.block_type;
    int across = MACROBLOCK / side;
    int2 prediction = prediction_motion_vector_buffer ? convert_int2(prediction_motion_vector_buffer[macroblock]) : 0;

    for (int block = 0; block < across * across; block++) {
        int2 origin = offset + id + (int2) (block % across, block / across) * side;
        int2 radius = accelerator.search_path == 5 ? (int2) (16, 12) : (int2) (2 << accelerator.search_path);
        int2 best = prediction & ~3;
        uint least = UINT_MAX;
        // Whole pixels first, then ever finer steps around the best so far. Of equal matches, the first one stays.
        for (int step = 4; step >= 4 >> accelerator.subpixel_mode; step /= 2) {
            int2 centre = best;
            for (int y = -radius.y; y <= radius.y; y++) {
                for (int x = -radius.x; x <= radius.x; x++) {
                    int2 motion = centre + (int2) (x, y) * step;
                    uint cost = distortion(src_image, ref_image, origin, side, motion, accelerator.haar);
                    if (cost < least) {
                        least = cost;
                        best = motion;
                    }
                }
            }
            radius = 1;
        }
        int index = macroblock * across * across + block;
        motion_vector_buffer[index] = convert_short2_sat(best);
        if (residuals) {
            residuals[index] = convert_ushort_sat(least);
        }
    }
}
