package tidemark.report;

import com.fasterxml.jackson.annotation.JsonInclude;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;
import tidemark.explain.cause.Cause;
import tidemark.explain.cause.Findings;
import tidemark.explain.cause.Sentence;
import tidemark.notation.Names;
import tidemark.secrets.Secrets;

/** Causes as a compiler gives its errors: the fact, the place, the evidence, and what to write. */
public record CauseText(Findings findings, Secrets secrets, Messages messages) {
    private static final int MOST_LINES = 1_000;

    /** One cause, as {@code summary.json} and the page have it. */
    @JsonInclude(JsonInclude.Include.NON_NULL)
    public record Told(
            String kind,
            @Nullable String name,
            @Nullable String side,
            @Nullable String column,
            List<String> lines,
            String fact,
            @Nullable String place,
            List<String> details,
            List<String> help) {
        public List<String> text(Messages messages) {
            List<String> text = new ArrayList<>(List.of(messages.get("cause.lead", fact)));
            if (place != null) {
                text.add("  --> " + place);
            }
            details.forEach(line -> text.add("  " + line));
            help.forEach(line -> text.add("  " + line));
            return text;
        }
    }

    public static CauseText none(Messages messages) {
        return new CauseText(Findings.NONE, Secrets.NONE, messages);
    }

    public List<Told> told() {
        return findings.causes().stream().map(this::told).toList();
    }

    private Told told(Cause cause) {
        return new Told(
                Names.of(cause.kind()),
                cause.name(),
                cause.side() == null ? null : cause.side().name(),
                cause.column(),
                cause.records().stream()
                        .limit(MOST_LINES)
                        .map(record -> record.origin().toString())
                        .toList(),
                say(cause.fact()),
                cause.place() == null ? null : secrets.hide(cause.place()),
                cause.details().stream().map(this::say).toList(),
                cause.help().stream().map(this::say).toList());
    }

    public List<String> ruledOut() {
        return findings.ruledOut().stream().map(this::say).toList();
    }

    public List<String> lines() {
        List<String> lines = new ArrayList<>();
        told().forEach(cause -> lines.addAll(cause.text(messages)));
        if (!findings.ruledOut().isEmpty()) {
            lines.add(messages.get(lines.isEmpty() ? "ruledOut.title" : "ruledOut.titleRest"));
            ruledOut().forEach(line -> lines.add("  " + line));
        }
        return lines;
    }

    /** A line for each of some causes. */
    public List<String> facts(Predicate<Cause> wanted) {
        return findings.causes().stream()
                .filter(wanted)
                .map(cause -> say(cause.fact()))
                .toList();
    }

    private String say(Sentence sentence) {
        return secrets.hide(messages.text(sentence));
    }
}
