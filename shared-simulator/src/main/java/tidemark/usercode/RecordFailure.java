package tidemark.usercode;

import java.util.Optional;
import tidemark.errors.Causes;

/** A job has died while it handled one record. Engines pass a failure on as text, so that is where the record is named. */
public final class RecordFailure extends RuntimeException {
    private static final String LEAD = "It died on the record at ";

    public RecordFailure(String origin, Throwable cause) {
        super(LEAD + origin, cause);
    }

    /** The sentence that names the record, if the failure has one. */
    public static Optional<String> in(Throwable failure) {
        return Causes.chain(failure)
                .map(cause -> String.valueOf(cause.getMessage()))
                .filter(message -> message.contains(LEAD))
                .map(message -> message.substring(message.indexOf(LEAD))
                        .lines()
                        .findFirst()
                        .orElseThrow())
                .reduce((outer, inner) -> inner);
    }

    /** The record that a side's reason names, as {@code orders.jsonl:3}. */
    public static Optional<String> origin(String reason) {
        return reason.contains(LEAD)
                ? Optional.of(reason.substring(reason.lastIndexOf(LEAD) + LEAD.length()))
                : Optional.empty();
    }

    public static String without(String reason) {
        return reason.replaceFirst("\\.? " + LEAD + ".*|\\.$", "");
    }
}
