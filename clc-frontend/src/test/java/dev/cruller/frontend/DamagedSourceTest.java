package dev.cruller.frontend;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;

import dev.cruller.ir.build.BuildResult;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Whatever is done to a source, the build ends with a unit or with an error of its own. */
class DamagedSourceTest {
    @ParameterizedTest
    @ValueSource(strings = {"parse/syntax.cl", "preprocess/expansions.txt"})
    void neverBreaksTheCompiler(String resource) {
        List<String> words = List.of(Builds.resource(resource).split("\\b|(?<=[(){};,\\[\\]])", -1));
        Random random = new Random(1);
        for (int round = 0; round < Integer.getInteger("cruller.test.rounds", 300); round++) {
            List<String> damaged = new ArrayList<>(words);
            for (int edits = 1 + random.nextInt(3); edits > 0; edits--) {
                int at = random.nextInt(damaged.size());
                String word = words.get(random.nextInt(words.size()));
                damaged.set(at, List.of("", word, word + damaged.get(at)).get(random.nextInt(3)));
            }
            String source = String.join("", damaged);
            BuildResult result = Builds.build(source);
            assertFalse(result.log().contains("internal compiler error"), () -> result.log() + source);
            assertEquals(result.log().contains("error: "), result.unit() == null, source);
        }
    }
}
