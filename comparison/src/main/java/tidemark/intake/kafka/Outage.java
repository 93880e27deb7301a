package tidemark.intake.kafka;

import tidemark.errors.Refusal;

/** A topic cannot be read now, and may be later. Only a live run waits for that. */
public final class Outage extends Refusal {
    public Outage(String message) {
        super(message);
    }
}
