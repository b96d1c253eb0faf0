package dev.cruller.conformance.random;

import java.util.Collection;

/** How Cruller's answers for one kernel stand with each other and with the peers'. */
enum Standing {
    /** Peers have bugs too, so one that agrees is enough. */
    CONFIRMED("confirmed by a peer"),
    UNJUDGED("alike in all ways, but no peer gave a result"),
    DISPUTED("alike in all ways, but unlike the peers"),
    FAULTY("failed, or not alike in all ways");

    final String meaning;

    Standing(String meaning) {
        this.meaning = meaning;
    }

    static Standing of(Collection<Answer> own, Collection<Answer> peers) {
        String result = own.iterator().next().text();
        if (own.stream().anyMatch(answer -> answer.failed() || !answer.text().equals(result))) {
            return FAULTY;
        }
        if (peers.stream().allMatch(Answer::failed)) {
            return UNJUDGED;
        }
        return peers.stream().anyMatch(answer -> answer.text().equals(result)) ? CONFIRMED : DISPUTED;
    }
}
