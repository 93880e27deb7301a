package tidemark.run;

import java.util.List;
import java.util.Optional;
import tidemark.intake.Delivery;
import tidemark.intake.InputSpec;
import tidemark.intake.Intake;
import tidemark.intake.kafka.Outage;
import tidemark.report.Console;

/** The topics of a live run. One whose broker is away is waited for, and the run says so. */
final class LiveTopics {
    private final List<InputSpec> specs;
    private final Intake intake;
    private final Console console;
    private boolean away;

    LiveTopics(List<InputSpec> all, Intake intake, Console console) {
        specs = all.stream().filter(InputSpec::isTopic).toList();
        this.intake = intake;
        this.console = console;
    }

    /** Each that has something new, whole. If one cannot be reached the others wait too, or its records would come late. */
    Optional<List<Delivery>> news() {
        try {
            List<Delivery> news = specs.stream()
                    .filter(intake::hasNews)
                    .map(spec -> Delivery.whole(spec, List.of()))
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
                .map(Delivery::spec)
                .mapToLong(intake::waiting)
                .sum();
        if (news.isEmpty()) {
            return List.of(console.messages().get("live.endedAway"));
        }
        return records == 0 ? List.of() : List.of(console.messages().get("live.unreadRecords", records));
    }
}
