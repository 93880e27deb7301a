package tidemark.intake;

import tidemark.errors.Refusal;

/** An input is refused for its unreadable lines, which the user will want to see. */
public final class TooManyRejected extends Refusal {
    TooManyRejected(String message) {
        super(message);
    }
}
