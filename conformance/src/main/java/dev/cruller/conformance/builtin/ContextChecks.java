package dev.cruller.conformance.builtin;

import static java.lang.foreign.ValueLayout.JAVA_LONG;

import dev.cruller.conformance.opencl.Cl;
import java.util.Arrays;
import java.util.List;

/** Contexts. */
final class ContextChecks {
    private ContextChecks() {}

    static List<BuiltInCase> all() {
        return List.of(
                new BuiltInCase("create", ContextChecks::create),
                new BuiltInCase("from-type", ContextChecks::fromType),
                new BuiltInCase("errors", ContextChecks::errors),
                new BuiltInCase("destructor-callbacks", ContextChecks::destructorCallbacks));
    }

    /** Retains and releases an object that nothing else refers to. */
    static void countsReferences(Session s, String kind, String info, int query, long handle) {
        Expect.equal("a new object's reference count", s.number(info, handle, query), 1);
        s.call("clRetain" + kind, handle);
        Expect.equal("the count after clRetain" + kind, s.number(info, handle, query), 2);
        s.call("clRelease" + kind, handle);
        Expect.equal("the count after clRelease" + kind, s.number(info, handle, query), 1);
    }

    private static void create(Session s) {
        long[] properties = {Cl.CONTEXT_PLATFORM, s.platform, 0};
        long context =
                s.own("clReleaseContext", s.call("clCreateContext", properties, 1, new long[] {s.device}, null, null));
        Expect.equal("CL_CONTEXT_NUM_DEVICES", s.number("clGetContextInfo", context, Cl.CONTEXT_NUM_DEVICES), 1);
        Expect.longs("CL_CONTEXT_DEVICES", s.query("clGetContextInfo", context, Cl.CONTEXT_DEVICES), s.device);
        Expect.longs("CL_CONTEXT_PROPERTIES", s.query("clGetContextInfo", context, Cl.CONTEXT_PROPERTIES), properties);
        countsReferences(s, "Context", "clGetContextInfo", Cl.CONTEXT_REFERENCE_COUNT, context);
    }

    private static void fromType(Session s) {
        long[] properties = {Cl.CONTEXT_PLATFORM, s.platform, 0};
        long type = s.deviceInfo(Cl.DEVICE_TYPE) & ~Cl.DEVICE_TYPE_DEFAULT;
        long context = s.own("clReleaseContext", s.call("clCreateContextFromType", properties, type, null, null));
        long[] devices =
                s.query("clGetContextInfo", context, Cl.CONTEXT_DEVICES).toArray(JAVA_LONG);
        Expect.that(Arrays.stream(devices).anyMatch(device -> device == s.device), "the context lacks the device");
    }

    private static void errors(Session s) {
        long[] devices = {s.device};
        s.refuses(Cl.INVALID_VALUE, "clCreateContext", null, 0, devices, null, null);
        s.refuses(Cl.INVALID_VALUE, "clCreateContext", null, 1, null, null, null);
        s.refuses(Cl.INVALID_VALUE, "clCreateContext", null, 1, devices, null, RecordingCallback.TOKEN);
        s.refuses(Cl.INVALID_PROPERTY, "clCreateContext", new long[] {0x7777, 1, 0}, 1, devices, null, null);
        long[] twice = {Cl.CONTEXT_PLATFORM, s.platform, Cl.CONTEXT_PLATFORM, s.platform, 0};
        s.refuses(Cl.INVALID_PROPERTY, "clCreateContext", twice, 1, devices, null, null);
        s.refuses(Cl.INVALID_CONTEXT, "clRetainContext", 0);
    }

    private static void destructorCallbacks(Session s) {
        s.needs("3.0");
        long context = s.call("clCreateContext", null, 1, new long[] {s.device}, null, null);
        RecordingCallback callback = RecordingCallback.ofObject();
        s.refuses(Cl.INVALID_VALUE, "clSetContextDestructorCallback", context, null, null);
        s.call("clSetContextDestructorCallback", context, callback.function, 1);
        s.call("clSetContextDestructorCallback", context, callback.function, 2);
        callback.expectNoCall();
        s.call("clReleaseContext", context);
        callback.expect(context, 2);
        callback.expect(context, 1);
    }
}
