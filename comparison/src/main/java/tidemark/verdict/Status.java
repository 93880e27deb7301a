package tidemark.verdict;

import tidemark.notation.Names;

/** How a command ends. */
public enum Status {
    AGREE(0),
    DIFFER(1),
    /** Nothing could be compared. */
    UNKNOWN(2);

    private final int exitCode;

    Status(int exitCode) {
        this.exitCode = exitCode;
    }

    public int exitCode() {
        return exitCode;
    }

    public Status worst(Status other) {
        return other.exitCode > exitCode ? other : this;
    }

    @Override
    public String toString() {
        return Names.of(this);
    }
}
