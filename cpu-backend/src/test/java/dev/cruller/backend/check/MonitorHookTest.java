package dev.cruller.backend.check;

import static org.junit.jupiter.api.Assertions.assertEquals;

import dev.cruller.ir.Type;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class MonitorHookTest {
    private static final Map<Type, Class<?>> CLASSES = Map.of(
            Type.VOID,
            void.class,
            Type.I32,
            int.class,
            Type.I64,
            long.class,
            Type.F32,
            float.class,
            Type.F64,
            double.class);

    @ParameterizedTest
    @EnumSource
    void theMonitorHasAMethodOfItsTypes(MonitorHook hook) throws NoSuchMethodException {
        List<Class<?>> parameters = new ArrayList<>();
        hook.operands().forEach(type -> parameters.add(CLASSES.get(type)));
        parameters.add(int.class);
        assertEquals(
                CLASSES.get(hook.result()),
                Monitor.class
                        .getMethod(hook.label(), parameters.toArray(new Class<?>[0]))
                        .getReturnType());
    }
}
