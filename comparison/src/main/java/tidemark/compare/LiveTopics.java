package tidemark.compare;

import java.util.List;
import java.util.Optional;
import tidemark.intake.Delivery;
import tidemark.intake.Inlet;
import tidemark.intake.Intake;
import tidemark.kafka.Outage;
import tidemark.report.Console;

/** The topics of a live run. One whose broker is away is waited for, and the run says so. */
final class LiveTopics {
    private final List<Inlet> inlets;
    private final Intake intake;
    private final Console console;
    private boolean away;

    LiveTopics(List<Inlet> all, Intake intake, Console console) {
        inlets = all.stream().filter(Inlet::isTopic).toList();
        this.intake = intake;
        this.console = console;
    }

    /** Each that has something new, whole. If one cannot be reached the others wait too, or its records would come late. */
    Optional<List<Delivery>> news() {
        try {
            List<Delivery> news = inlets.stream()
                    .filter(intake::hasNews)
                    .map(inlet -> Delivery.whole(inlet, List.of()))
                    .toList();
            if (away) {
                console.note(console.messages().get("live.back"));
            }
            away = false;
            return Optional.of(news);
        } catch (Outage outage) {
            note(outage);
            return Optional.empty();
        }
    }

    void note(Outage outage) {
        if (!away) {
            console.note(console.messages().get("live.away", outage.getMessage()));
        }
        away = true;
    }

    /** At the end of the run, what it has not read. */
    List<String> unread() {
        Optional<List<Delivery>> news = away ? Optional.empty() : news();
        long records = news.orElse(List.of()).stream()
                .map(Delivery::inlet)
                .mapToLong(intake::waiting)
                .sum();
        if (news.isEmpty()) {
            return List.of(console.messages().get("live.endedAway"));
        }
        return records == 0 ? List.of() : List.of(console.messages().get("live.unreadRecords", records));
    }
}
