package dev.cruller.abi.call;

import static dev.cruller.runtime.Cl.CL_INVALID_IMAGE_FORMAT_DESCRIPTOR;
import static dev.cruller.runtime.Cl.CL_MEM_OBJECT_IMAGE2D;
import static dev.cruller.runtime.Cl.CL_MEM_OBJECT_IMAGE3D;

import dev.cruller.abi.host.HostMemory;
import dev.cruller.runtime.ClImageFormat;
import dev.cruller.runtime.api.Buffers;
import dev.cruller.runtime.api.ImageDescription;
import dev.cruller.runtime.api.Images;
import dev.cruller.runtime.api.MemoryObjects;
import dev.cruller.runtime.api.Pipes;
import dev.cruller.runtime.api.Samplers;
import dev.cruller.runtime.objects.ClContext;
import dev.cruller.runtime.objects.ClMemory;
import java.util.List;

/** The making and querying of buffers, images, pipes and samplers. */
final class MemoryCalls {
    private static final long[] NO_PROPERTIES = {};

    private MemoryCalls() {}

    static void run(Call call) {
        switch (call.entry()) {
            case clCreateBuffer -> createBuffer(call, call.context(), NO_PROPERTIES);
            case clCreateBufferWithProperties -> createBuffer(call, call.context(), call.properties());
            case clCreateSubBuffer -> createSubBuffer(call);
            case clCreateImage -> createImage(call, call.context(), NO_PROPERTIES);
            case clCreateImageWithProperties -> createImage(call, call.context(), call.properties());
            case clCreateImage2D -> createLegacyImage(call, CL_MEM_OBJECT_IMAGE2D);
            case clCreateImage3D -> createLegacyImage(call, CL_MEM_OBJECT_IMAGE3D);
            case clCreatePipe ->
                call.returns(
                        Pipes.create(call.context(), call.word(), call.integer(), call.integer(), call.properties()));
            case clRetainMemObject -> call.memory().retain();
            case clReleaseMemObject -> call.memory().release();
            case clSetMemObjectDestructorCallback -> call.destructorOf(call.memory());
            case clGetMemObjectInfo -> call.answer(MemoryObjects.info(call.memory(), call.integer()));
            case clGetImageInfo -> call.answer(Images.info(call.memory(), call.integer()));
            case clGetPipeInfo -> call.answer(Pipes.info(call.memory(), call.integer()));
            case clGetSupportedImageFormats -> supportedFormats(call);
            case clCreateSampler ->
                call.returns(Samplers.create(call.context(), call.integer(), call.integer(), call.integer()));
            case clCreateSamplerWithProperties ->
                call.returns(Samplers.createWithProperties(call.context(), call.properties()));
            case clRetainSampler -> call.object(HandleType.SAMPLER).retain();
            case clReleaseSampler -> call.object(HandleType.SAMPLER).release();
            case clGetSamplerInfo -> call.answer(Samplers.info(call.object(HandleType.SAMPLER), call.integer()));
            default -> throw call.misrouted();
        }
    }

    private static void createBuffer(Call call, ClContext context, long[] properties) {
        call.returns(Buffers.create(context, properties, call.word(), call.word(), call.host()));
    }

    private static void createSubBuffer(Call call) {
        ClMemory buffer = call.memory();
        long flags = call.word();
        int type = call.integer();
        long region = call.pointer();
        long origin = HostMemory.readLong(region + Structs.REGION_ORIGIN);
        long size = HostMemory.readLong(region + Structs.REGION_SIZE);
        call.returns(Buffers.createSubBuffer(buffer, flags, type, origin, size));
    }

    private static void createImage(Call call, ClContext context, long[] properties) {
        call.returns(Images.create(
                context, properties, call.word(), format(call), Structs.imageDescription(call), call.host()));
    }

    private static void createLegacyImage(Call call, int type) {
        boolean deep = type == CL_MEM_OBJECT_IMAGE3D;
        ClContext context = call.context();
        long flags = call.word();
        ClImageFormat format = format(call);
        long width = call.word();
        long height = call.word();
        long depth = deep ? call.word() : 0;
        long rowPitch = call.word();
        long slicePitch = deep ? call.word() : 0;
        ImageDescription description =
                new ImageDescription(type, width, height, depth, 0, rowPitch, slicePitch, 0, 0, null);
        call.returns(Images.createLegacy(context, flags, format, description, call.host()));
    }

    private static ClImageFormat format(Call call) {
        return Structs.imageFormat(call.pointer(CL_INVALID_IMAGE_FORMAT_DESCRIPTOR));
    }

    private static void supportedFormats(Call call) {
        List<ClImageFormat> formats = Images.supportedFormats(call.context(), call.word(), call.integer());
        long capacity = call.capacity();
        long list = call.word();
        Call.require(list == 0 || capacity > 0, "num_entries is 0, but image_formats is not NULL");
        for (int i = 0; list != 0 && i < Math.min(capacity, formats.size()); i++) {
            Structs.writeImageFormat(list, i, formats.get(i));
        }
        HostMemory.writeInt(call.word(), formats.size());
    }
}
