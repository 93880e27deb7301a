package tidemark.errors;

import static java.util.Objects.requireNonNull;

/** Something Tidemark cannot do as asked. The message is all that the user sees, so it names the cause. */
public class Refusal extends RuntimeException {
    public Refusal(String message) {
        super(message);
    }

    public Refusal(String message, Throwable cause) {
        super(message, cause);
    }

    @Override
    public String getMessage() {
        return requireNonNull(super.getMessage());
    }
}
