package dev.cruller.findings.report;

import static org.junit.jupiter.api.Assertions.assertEquals;

import dev.cruller.findings.report.RunIdentity.Ancestor;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class RunIdentityTest {
    /** Each chain goes from the process outwards. A star marks those that were started with the variable. */
    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "*./test < *ctest < -bash < sshd                         | ctest          | false",
                "*./test < *sh -c a;b < python3 harness.py               | sh -c a;b      | false",
                "*./test < *make < */bin/bash step.sh < runner           | /bin/bash step.sh | false",
                "*./test < /bin/bash < terminal                          | ./test         | false",
                "*./test < */bin/bash < *init                            | ./test         | false",
                "*./test < /bin/zsh -i -l < terminal                     | ./test         | false",
                "*./test < bash --rcfile rc < terminal                   | ./test         | false",
                "*./test < /bin/bash all.sh < /bin/bash                  | /bin/bash all.sh | true",
                "*./test < /bin/sh -c a < /usr/bin/make < bash           | /usr/bin/make  | true",
                "java fork < /bin/sh -c fork < /jdk/java maven < bash    | /jdk/java maven | true",
                "*java fork < */bin/sh -c fork < /jdk/java maven < bash  | /jdk/java maven | true",
                "*java fork < */bin/sh -c fork < */jdk/java maven < bash | /jdk/java maven | false",
                "python3 a.py < python3 a.py < bash all.sh               | python3 a.py   | false",
                "./test                                                  | ./test         | false"
            })
    void aRunIsTheProgramThatWasToldOfTheReport(String chain, String run, boolean isOpenEnded) {
        assertEquals(new RunIdentity(run, isOpenEnded), RunIdentity.of(parse(chain), false));
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {"cruller < bash all.sh | cruller", "*cruller < *make < bash | make"})
    void aCommandIsARunOfItsOwnUnlessTheVariableCameFromOutside(String chain, String run) {
        assertEquals(new RunIdentity(run, false), RunIdentity.of(parse(chain), true));
    }

    @Test
    void aWorkerThatPythonSpawnsBelongsToTheScriptThatSetTheVariable() {
        List<String> spawn = List.of("python3", "-c", "from multiprocessing.spawn import spawn_main; spawn_main()");
        List<Ancestor> chain =
                List.of(new Ancestor("worker", spawn, true), new Ancestor("script", List.of("python3", "a.py"), false));
        assertEquals(new RunIdentity("script", false), RunIdentity.of(chain, false));
    }

    private static List<Ancestor> parse(String chain) {
        return Stream.of(chain.split(" < ", -1))
                .map(text -> new Ancestor(
                        text.replace("*", ""), List.of(text.replace("*", "").split(" ", -1)), text.startsWith("*")))
                .toList();
    }
}
