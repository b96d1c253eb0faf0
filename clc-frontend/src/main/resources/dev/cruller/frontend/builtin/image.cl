// Image reads, writes and queries.

// An image type, the width of its coordinates, its shape, and the position that its coordinates name.
@list sampled image1d_t,_,"1, false","at, 0, 0"
@list sampled image1d_array_t,2,"1, true","at.x, 0, at.y"
@list sampled image2d_t,2,"2, false","at, 0"
@list sampled image2d_array_t,4,"2, true",at.xyz
@list sampled image3d_t,4,"3, false",at.xyz
@list colors sampled image1d_buffer_t,_,"1, false","at, 0, 0"
@list depths image2d_depth_t,2,"2, false","at, 0"
@list depths image2d_array_depth_t,4,"2, true",at.xyz

@list accesses read_only write_only read_write
@list flat image2d_t image2d_array_t image2d_depth_t image2d_array_depth_t
@list images flat image3d_t image1d_t image1d_array_t image1d_buffer_t

@for IMAGE in images
@for ACCESS in accesses
global uchar *__texels($ACCESS $IMAGE image) = SAME;

uint __bits_of(sampler_t sampler) = SAME;

@for VERB in read write
@for R in float half int uint
@for T in int float
void __note_${VERB}_$R(global uchar *image, uint sampler, ${T}3 at) = IMAGE_ACCESS $VERB $R;

@for T in int float
float4 __read_f(global uchar *image, int2 shape, uint sampler, ${T}3 at) {
    __note_read_float(image, sampler, at);
    return __color_of_channels(image, __sample(image, shape, sampler, at));
}

@for T in int float
half4 __read_h(global uchar *image, int2 shape, uint sampler, ${T}3 at) {
    __note_read_half(image, sampler, at);
    return convert_half4(__color_of_channels(image, __sample(image, shape, sampler, at)));
}

@for SUFFIX,R in i,int ui,uint
@for T in int float
${R}4 __read_$SUFFIX(global uchar *image, int2 shape, uint sampler, ${T}3 at) {
    __note_read_$R(image, sampler, at);
    return as_${R}4(__color_of_channels(image, __fetch(image, shape, sampler, at)));
}

@for SUFFIX,R in f,float h,half i,int ui,uint
@for IMAGE,N,SHAPE,POSITION in sampled
@for T in int float
@requires __opencl_c_images
${R}4 read_image$SUFFIX(read_only $IMAGE image, sampler_t sampler, $T$N at) {
    return __read_$SUFFIX(__texels(image), (int2) ($SHAPE), __bits_of(sampler), (${T}3) ($POSITION));
}

@for IMAGE,N,SHAPE,POSITION in depths
@for T in int float
@requires cl_khr_depth_images
float read_imagef(read_only $IMAGE image, sampler_t sampler, $T$N at) {
    return __read_f(__texels(image), (int2) ($SHAPE), __bits_of(sampler), (${T}3) ($POSITION)).x;
}

@for SUFFIX,R in f,float h,half i,int ui,uint
@for IMAGE,N,SHAPE,POSITION in colors
@for ACCESS in read_only read_write
@since 120
@requires __opencl_c_images
${R}4 read_image$SUFFIX($ACCESS $IMAGE image, int$N at) {
    return __read_$SUFFIX(__texels(image), (int2) ($SHAPE), 0U, (int3) ($POSITION));
}

@for IMAGE,N,SHAPE,POSITION in depths
@for ACCESS in read_only read_write
@requires cl_khr_depth_images
float read_imagef($ACCESS $IMAGE image, int$N at) {
    return __read_f(__texels(image), (int2) ($SHAPE), 0U, (int3) ($POSITION)).x;
}

// A write outside the image is dropped.
@for T in int uint float
void __write(global uchar *image, int2 shape, int3 at, ${T}4 color) {
    uint3 position = as_uint3(at);
    uint3 last = as_uint3(__last_texel(image, shape));
    if ((position.x <= last.x) & (position.y <= last.y) & (position.z <= last.z)) {
        __store_channels(image, at, __encode_channels(image, __channels_of_color(image, color)));
    }
}

@for SUFFIX,T,WORK in f,float,float h,half,float i,int,int ui,uint,uint
@for IMAGE,N,SHAPE,POSITION in colors
@for ACCESS in write_only read_write
@requires __opencl_c_images
void write_image$SUFFIX($ACCESS $IMAGE image, int$N at, ${T}4 color) {
    __note_write_$T(__texels(image), 0U, (int3) ($POSITION));
    __write(__texels(image), (int2) ($SHAPE), (int3) ($POSITION), convert_${WORK}4(color));
}

@for IMAGE,N,SHAPE,POSITION in depths
@for ACCESS in write_only read_write
@requires cl_khr_depth_images
void write_imagef($ACCESS $IMAGE image, int$N at, float depth) {
    __note_write_float(__texels(image), 0U, (int3) ($POSITION));
    __write(__texels(image), (int2) ($SHAPE), (int3) ($POSITION), (float4) depth);
}

@for NAME,PROPERTY in width,WIDTH channel_data_type,CHANNEL_TYPE channel_order,CHANNEL_ORDER
@for IMAGE in images
@for ACCESS in accesses
@requires __opencl_c_images
int get_image_$NAME($ACCESS $IMAGE image) = IMAGE_INFO $PROPERTY;

@for IMAGE in flat image3d_t
@for ACCESS in accesses
@requires __opencl_c_images
int get_image_height($ACCESS $IMAGE image) = IMAGE_INFO HEIGHT;

@for ACCESS in accesses
@requires __opencl_c_images
int get_image_depth($ACCESS image3d_t image) = IMAGE_INFO DEPTH;

@for IMAGE in image1d_array_t image2d_array_t image2d_array_depth_t
@for ACCESS in accesses
@requires __opencl_c_images
size_t get_image_array_size($ACCESS $IMAGE image) = IMAGE_INFO LAYERS;

@for IMAGE in flat
@for ACCESS in accesses
@requires __opencl_c_images
int2 get_image_dim($ACCESS $IMAGE image) {
    return (int2) (get_image_width(image), get_image_height(image));
}

@for ACCESS in accesses
@requires __opencl_c_images
int4 get_image_dim($ACCESS image3d_t image) {
    return (int4) (get_image_width(image), get_image_height(image), get_image_depth(image), 0);
}
