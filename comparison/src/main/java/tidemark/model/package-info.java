/** The rules of event time in plain Java: the third opinion, and the source of explanations. */
@NullMarked
package tidemark.model;

import org.jspecify.annotations.NullMarked;
