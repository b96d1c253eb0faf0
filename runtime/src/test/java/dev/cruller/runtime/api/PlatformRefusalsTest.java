package dev.cruller.runtime.api;

import static dev.cruller.runtime.Cl.CL_COMPLETE;
import static dev.cruller.runtime.Cl.CL_CONTEXT_DEVICES;
import static dev.cruller.runtime.Cl.CL_CONTEXT_INTEROP_USER_SYNC;
import static dev.cruller.runtime.Cl.CL_CONTEXT_PLATFORM;
import static dev.cruller.runtime.Cl.CL_DEVICE_AFFINITY_DOMAIN_NUMA;
import static dev.cruller.runtime.Cl.CL_DEVICE_NAME;
import static dev.cruller.runtime.Cl.CL_DEVICE_NOT_FOUND;
import static dev.cruller.runtime.Cl.CL_DEVICE_PARTITION_BY_AFFINITY_DOMAIN;
import static dev.cruller.runtime.Cl.CL_DEVICE_PARTITION_BY_COUNTS;
import static dev.cruller.runtime.Cl.CL_DEVICE_PARTITION_EQUALLY;
import static dev.cruller.runtime.Cl.CL_DEVICE_PARTITION_FAILED;
import static dev.cruller.runtime.Cl.CL_DEVICE_TYPE;
import static dev.cruller.runtime.Cl.CL_DEVICE_TYPE_CPU;
import static dev.cruller.runtime.Cl.CL_DEVICE_TYPE_GPU;
import static dev.cruller.runtime.Cl.CL_EXEC_STATUS_ERROR_FOR_EVENTS_IN_WAIT_LIST;
import static dev.cruller.runtime.Cl.CL_INVALID_COMMAND_QUEUE;
import static dev.cruller.runtime.Cl.CL_INVALID_CONTEXT;
import static dev.cruller.runtime.Cl.CL_INVALID_DEVICE;
import static dev.cruller.runtime.Cl.CL_INVALID_DEVICE_PARTITION_COUNT;
import static dev.cruller.runtime.Cl.CL_INVALID_DEVICE_TYPE;
import static dev.cruller.runtime.Cl.CL_INVALID_EVENT;
import static dev.cruller.runtime.Cl.CL_INVALID_OPERATION;
import static dev.cruller.runtime.Cl.CL_INVALID_PLATFORM;
import static dev.cruller.runtime.Cl.CL_INVALID_PROPERTY;
import static dev.cruller.runtime.Cl.CL_INVALID_QUEUE_PROPERTIES;
import static dev.cruller.runtime.Cl.CL_INVALID_VALUE;
import static dev.cruller.runtime.Cl.CL_PLATFORM_NAME;
import static dev.cruller.runtime.Cl.CL_PROFILING_COMMAND_QUEUED;
import static dev.cruller.runtime.Cl.CL_PROFILING_INFO_NOT_AVAILABLE;
import static dev.cruller.runtime.Cl.CL_QUEUED;
import static dev.cruller.runtime.Cl.CL_QUEUE_DEVICE;
import static dev.cruller.runtime.Cl.CL_QUEUE_ON_DEVICE;
import static dev.cruller.runtime.Cl.CL_QUEUE_ON_DEVICE_DEFAULT;
import static dev.cruller.runtime.Cl.CL_QUEUE_OUT_OF_ORDER_EXEC_MODE_ENABLE;
import static dev.cruller.runtime.Cl.CL_QUEUE_PROFILING_ENABLE;
import static dev.cruller.runtime.Cl.CL_QUEUE_PROPERTIES;
import static dev.cruller.runtime.Cl.CL_QUEUE_SIZE;
import static dev.cruller.runtime.Cl.CL_RUNNING;
import static dev.cruller.runtime.api.Rig.NOW;
import static dev.cruller.runtime.api.Rig.list;
import static dev.cruller.runtime.api.Rig.released;

import dev.cruller.runtime.objects.ClDevice;
import dev.cruller.runtime.scheduling.ClEvent;
import dev.cruller.runtime.scheduling.ClQueue;
import dev.cruller.runtime.settings.SettingValues;
import java.util.List;

/** The errors of the calls about devices, contexts, queues and events. */
final class PlatformRefusalsTest extends RefusalTable {
    @Override
    void describe() {
        devices();
        contexts();
        queues();
        events();
    }

    private void devices() {
        ClDevice gone = released(Devices.partition(device, list(CL_DEVICE_PARTITION_EQUALLY, 3, 0))
                .getFirst());
        row("unknown platform query", CL_INVALID_VALUE, () -> Devices.platformInfo(rig.platform, CL_DEVICE_TYPE));
        row("no device type", CL_INVALID_DEVICE_TYPE, () -> Devices.ofType(rig.platform, 0));
        row("unknown device type", CL_INVALID_DEVICE_TYPE, () -> Devices.ofType(rig.platform, 1 << 9));
        row("a GPU", CL_DEVICE_NOT_FOUND, () -> Devices.ofType(rig.platform, CL_DEVICE_TYPE_GPU));
        row("unknown device query", CL_INVALID_VALUE, () -> Devices.info(device, CL_PLATFORM_NAME));
        row("query of a released device", CL_INVALID_DEVICE, () -> Devices.info(gone, CL_DEVICE_NAME));
        row("timer of a released device", CL_INVALID_DEVICE, () -> Devices.timer(gone));
        row("retain a released device", CL_INVALID_DEVICE, gone::retain);
        row("release a device twice", CL_INVALID_DEVICE, gone::release);
        row("context on a released device", CL_INVALID_DEVICE, () -> rig.context(List.of(device, gone)));
        row(
                "partition a released device",
                CL_INVALID_DEVICE,
                () -> Devices.partition(gone, list(CL_DEVICE_PARTITION_EQUALLY, 1, 0)));
        partition("no scheme", CL_INVALID_VALUE);
        partition("parts of nothing", CL_INVALID_VALUE, CL_DEVICE_PARTITION_EQUALLY, 0, 0);
        partition("parts larger than the whole", CL_INVALID_DEVICE_PARTITION_COUNT, CL_DEVICE_PARTITION_EQUALLY, 5, 0);
        partition("one part", CL_DEVICE_PARTITION_FAILED, CL_DEVICE_PARTITION_EQUALLY, 4, 0);
        partition("two schemes", CL_INVALID_VALUE, CL_DEVICE_PARTITION_EQUALLY, 1, CL_DEVICE_PARTITION_EQUALLY, 1, 0);
        partition(
                "affinity",
                CL_INVALID_VALUE,
                CL_DEVICE_PARTITION_BY_AFFINITY_DOMAIN,
                CL_DEVICE_AFFINITY_DOMAIN_NUMA,
                0);
        partition("too many units", CL_INVALID_DEVICE_PARTITION_COUNT, CL_DEVICE_PARTITION_BY_COUNTS, 3, 2, 0, 0);
        partition("negative count", CL_INVALID_DEVICE_PARTITION_COUNT, CL_DEVICE_PARTITION_BY_COUNTS, -1, 0, 0);
        partition("no counts", CL_INVALID_DEVICE_PARTITION_COUNT, CL_DEVICE_PARTITION_BY_COUNTS, 0, 0);
    }

    private void partition(String name, int code, long... properties) {
        row("partition: " + name, code, () -> Devices.partition(device, properties));
    }

    private void contexts() {
        SettingValues settings = rig.platform.settings();
        row("context of no devices", CL_INVALID_VALUE, () -> rig.context(List.of()));
        contextProperties("unknown", CL_INVALID_PROPERTY, 0x7777, 1, 0);
        contextProperties("foreign platform", CL_INVALID_PLATFORM, CL_CONTEXT_PLATFORM, 1234, 0);
        contextProperties("not a boolean", CL_INVALID_PROPERTY, CL_CONTEXT_INTEROP_USER_SYNC, 2, 0);
        contextProperties(
                "twice", CL_INVALID_PROPERTY, CL_CONTEXT_INTEROP_USER_SYNC, 1, CL_CONTEXT_INTEROP_USER_SYNC, 1, 0);
        row(
                "context of GPUs",
                CL_DEVICE_NOT_FOUND,
                () -> Contexts.createFromType(rig.platform, list(), CL_DEVICE_TYPE_GPU, settings, rig));
        row(
                "context of no type",
                CL_INVALID_DEVICE_TYPE,
                () -> Contexts.createFromType(rig.platform, list(), 0, settings, rig));
        row("unknown context query", CL_INVALID_VALUE, () -> Contexts.info(context, 0));
        row("query of a released context", CL_INVALID_CONTEXT, () -> Contexts.info(goneContext, CL_CONTEXT_DEVICES));
        row("retain a released context", CL_INVALID_CONTEXT, goneContext::retain);
        row("release a context twice", CL_INVALID_CONTEXT, goneContext::release);
        row("destructor on a released context", CL_INVALID_CONTEXT, () -> goneContext.onDestroy(() -> {}));
    }

    private void contextProperties(String name, int code, long... properties) {
        SettingValues settings = rig.platform.settings();
        row("context property: " + name, code, () -> Contexts.create(properties, List.of(device), settings, rig));
        row(
                "context property by type: " + name,
                code,
                () -> Contexts.createFromType(rig.platform, properties, CL_DEVICE_TYPE_CPU, settings, rig));
    }

    private void queues() {
        row("queue in a released context", CL_INVALID_CONTEXT, () -> Queues.create(goneContext, device, 0));
        row("queue on a foreign device", CL_INVALID_DEVICE, () -> Queues.create(context, otherDevice, 0));
        row("unknown queue flag", CL_INVALID_VALUE, () -> rig.queue(1 << 10));
        queueProperties("unknown", CL_INVALID_VALUE, 0x7777, 1, 0);
        queueProperties("twice", CL_INVALID_VALUE, CL_QUEUE_PROPERTIES, 0, CL_QUEUE_PROPERTIES, 0, 0);
        queueProperties("size on the host", CL_INVALID_VALUE, CL_QUEUE_SIZE, 16, 0);
        queueProperties("default on the host", CL_INVALID_VALUE, CL_QUEUE_PROPERTIES, CL_QUEUE_ON_DEVICE_DEFAULT, 0);
        queueProperties("in order on the device", CL_INVALID_VALUE, CL_QUEUE_PROPERTIES, CL_QUEUE_ON_DEVICE, 0);
        long onDevice = CL_QUEUE_ON_DEVICE | CL_QUEUE_OUT_OF_ORDER_EXEC_MODE_ENABLE;
        queueProperties(
                "too large on the device", CL_INVALID_VALUE, CL_QUEUE_PROPERTIES, onDevice, CL_QUEUE_SIZE, 1 << 30, 0);
        Rig without = new Rig("hide", DeviceQueues.FEATURE);
        row(
                "device queue without the feature",
                CL_INVALID_QUEUE_PROPERTIES,
                () -> DeviceQueues.create(without.context, without.device, 0, false));
        row(
                "default device queue without the feature",
                CL_INVALID_OPERATION,
                () -> DeviceQueues.setDefault(without.context, without.device, without.queue));
        row("set an unknown queue flag", CL_INVALID_VALUE, () -> Queues.setFlags(queue, 1 << 10, true));
        row(
                "host queue as the default device queue",
                CL_INVALID_COMMAND_QUEUE,
                () -> DeviceQueues.setDefault(context, device, queue));
        row("unknown queue query", CL_INVALID_VALUE, () -> Queues.info(queue, 0));
        row("size of a host queue", CL_INVALID_COMMAND_QUEUE, () -> Queues.info(queue, CL_QUEUE_SIZE));
        row("query of a released queue", CL_INVALID_COMMAND_QUEUE, () -> Queues.info(goneQueue, CL_QUEUE_DEVICE));
        row("flush a released queue", CL_INVALID_COMMAND_QUEUE, () -> Queues.flush(goneQueue));
        row("finish a released queue", CL_INVALID_COMMAND_QUEUE, () -> Queues.finish(goneQueue));
        row("retain a released queue", CL_INVALID_COMMAND_QUEUE, goneQueue::retain);
        command("marker", (q, w) -> Queues.enqueue(q, Queues.marker(q), false, w));
        command("barrier", (q, w) -> Queues.enqueue(q, Queues.barrier(q), false, w));
        command("wait for events", Queues::waitForEvents);
        row("enqueue a wait for nothing", CL_INVALID_VALUE, () -> Queues.waitForEvents(queue, NOW));
    }

    private void queueProperties(String name, int code, long... properties) {
        row("queue property: " + name, code, () -> Queues.createWithProperties(context, device, properties));
    }

    private void events() {
        ClEvent open = Events.createUser(context);
        ClEvent set = Events.createUser(context);
        Events.setUserStatus(set, CL_COMPLETE);
        ClEvent failed = Events.createUser(context);
        Events.setUserStatus(failed, -7);
        ClEvent untimed = Queues.enqueue(queue, Queues.marker(queue), false, NOW);
        ClQueue timing = rig.queue(CL_QUEUE_PROFILING_ENABLE);
        ClEvent timed = Queues.enqueue(timing, Queues.marker(timing), false, NOW);
        Events.await(List.of(untimed, timed));
        ClEvent waiting = Queues.enqueue(timing, Queues.marker(timing), false, List.of(open));
        ClEvent gone = released(Events.createUser(context));
        row("user event in a released context", CL_INVALID_CONTEXT, () -> Events.createUser(goneContext));
        row("status of a command", CL_INVALID_EVENT, () -> Events.setUserStatus(untimed, CL_COMPLETE));
        row("positive status", CL_INVALID_VALUE, () -> Events.setUserStatus(open, CL_RUNNING));
        row("second status", CL_INVALID_OPERATION, () -> Events.setUserStatus(set, -1));
        row("wait for nothing", CL_INVALID_VALUE, () -> Events.await(NOW));
        row("wait across contexts", CL_INVALID_CONTEXT, () -> Events.await(List.of(open, foreign.getFirst())));
        row(
                "wait for a failure",
                CL_EXEC_STATUS_ERROR_FOR_EVENTS_IN_WAIT_LIST,
                () -> Events.await(List.of(set, failed)));
        row("callback for CL_QUEUED", CL_INVALID_VALUE, () -> Events.addCallback(open, CL_QUEUED, status -> {}));
        row("callback for a failure", CL_INVALID_VALUE, () -> Events.addCallback(open, -1, status -> {}));
        row("unknown event query", CL_INVALID_VALUE, () -> Events.info(open, 0));
        row("retain a released event", CL_INVALID_EVENT, gone::retain);
        row("release an event twice", CL_INVALID_EVENT, gone::release);
        row("unknown time", CL_INVALID_VALUE, () -> Events.profilingInfo(timed, 0));
        for (ClEvent event : List.of(set, untimed, waiting)) {
            row(
                    "time of an untimed event",
                    CL_PROFILING_INFO_NOT_AVAILABLE,
                    () -> Events.profilingInfo(event, CL_PROFILING_COMMAND_QUEUED));
        }
    }
}
