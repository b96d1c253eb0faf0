package dev.cruller.abi;

import static org.junit.jupiter.api.Assertions.assertDoesNotThrow;

import dev.cruller.runtime.objects.ClPlatform;
import dev.cruller.runtime.settings.SettingValues;
import org.junit.jupiter.api.Test;

class TrainingTest {
    /** A training run that fails tells nobody, and only makes every host slow to start. */
    @Test
    void itsKernelsBuildAndRun() {
        assertDoesNotThrow(() -> Training.rehearse(new ClPlatform(SettingValues.defaults())));
    }
}
