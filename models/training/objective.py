"""What the model is asked for, and how much each sentence counts."""

import torch
from dataset import Batch, Dump
from torch import Tensor
from torch.nn.functional import avg_pool1d, max_pool1d, pad, softplus
from torch.nn.functional import binary_cross_entropy_with_logits as cross_entropy

CATEGORIES = ("ad", "teaser", "appeal", "interface", "legal", "debris")
BODY = ("content", "checked")
ASIDES = ("headline", "byline", "caption", "reference")
KEPT = (*BODY, *ASIDES, "own", "kept")
NOISE = ("noise", "code", *CATEGORIES, "comment")
OTHER_PAGE_TYPES = ("service", "forum", "listing", "product", "collection")
WALL_RECIPES = ("wall", "consent wall")
# On those pages a teaser or a post beside the main text is hardly told from one inside it.
ITEM_WORDS, ITEM_TARGET = 5, 0.75
# What a main text skipped with no sign of junk stays, unless it reads like junk.
DOUBTFUL_TARGET, DOUBTFUL_WEIGHT = 0.4, 0.3
# One left-over line spoils a text, however short. It counts as if it had at least so many words.
LEFTOVER_WORDS = 12
# In a run of noise, a line needs so many words to count as left over, and not as a menu's item.
FEWEST_LEFTOVER_WORDS = 6
# A short line within so many sentences of the body, such as a button or a heading, counts as if it
# had at least so many words. Those are the lines that a reader notices.
NEAR, NEAR_CONTENT_WORDS = 4, 5
# In average sentences: the cost of any finding at all in what a person wrote.
FALSE_ALARM_COST = 12.0
# How much more the content counts, where it looks like noise and must survive.
OTHER_PAGE_EMPHASIS, OWN_EMPHASIS, MAIL_EMPHASIS = 8, 5, 5
# A stray address is one line of a long page, where in a short note it is the writer's own.
STRAY_EMPHASIS = 8
# The product believes this output only where several sentences agree, so it can be bolder.
OFF_TOPIC_EMPHASIS = 2
# Both roles go by default, and "comment" says more than "noise", so it should win a close call.
COMMENT_EMPHASIS = 2.5
# Many lines of an extracted article that nobody read count as content, though some are noise.
EXTRACTED_NOISE_EMPHASIS = 2.2
# Planted code, emoji and addresses have few words, and would otherwise count for little.
PLANTED_EMPHASIS = 2.5
# A credit is one short cue among the many of a talk.
CREDIT_EMPHASIS = 1.5
# Examples that would count for too little, as they are few or short. The rest have 1.
RECIPE_EMPHASIS = {
    **dict.fromkeys(("extracted", "extracted relaid", "stray lines", "next article"), 1.5),
    **dict.fromkeys(("text", "mail", "sent", "subtitles", "cues", "transcript", "wall"), 2.0),
    **dict.fromkeys(("consent wall", "notice"), 2.5),
    **dict.fromkeys(("html", "glued", "brief", "last words"), 1.5),
}


class Objective:
    def __init__(self, dump: Dump) -> None:
        self.columns = {name: i for i, name in enumerate(dump.outputs)}
        kept, noise, doubtful = dump.share(*KEPT), dump.share(*NOISE), dump.share("doubtful")
        off_topic, own = dump.share("offTopic"), dump.share("own")
        judged = kept + noise + doubtful + off_topic
        self.categories = torch.stack([dump.share(name) for name in CATEGORIES], dim=1).half()
        self.code = dump.share("code")
        self.categories[:, -1] += self.code
        has_category = (self.categories.sum(1) > 0.5).float()
        # The many items of a menu would otherwise outweigh a writer's lists, which look like them.
        is_alone = avg_pool1d(has_category[None], 5, 1, 2)[0] < 0.7
        is_leftover = (has_category > 0) & (is_alone | (dump.words >= FEWEST_LEFTOVER_WORDS))
        words = torch.where(is_leftover, dump.words.clamp(min=LEFTOVER_WORDS), dump.words)
        is_near_content = max_pool1d(dump.share(*BODY)[None], 2 * NEAR + 1, 1, NEAR)[0] > 0.5
        words = torch.where(is_near_content, words.clamp(min=NEAR_CONTENT_WORDS), words)
        # Long sentences count for more and long documents for less, as in the per-page measure.
        weights = (words.clamp(max=60) + 3) ** 0.8 * judged
        emphasis, certainty = 1 + (OWN_EMPHASIS - 1) * own, torch.ones_like(weights)
        self.is_written, self.wall = own > 0.5, torch.zeros_like(weights)
        tells_body = 1 - own - dump.share("kept")
        tells_topic = torch.ones_like(weights)
        for example in dump.examples:
            rows = example.rows
            weights[rows] /= (weights[rows].sum() + 150) ** 0.6
            if example.type in OTHER_PAGE_TYPES:
                emphasis[rows] += (OTHER_PAGE_EMPHASIS - 1) * kept[rows]
            if example.type in OTHER_PAGE_TYPES and kept[rows].any():
                certainty[rows][dump.words[rows] >= ITEM_WORDS] = ITEM_TARGET
            if example.recipe in ("thread", "listing", "listing html"):
                emphasis[rows] += kept[rows]
            if example.recipe == "page with strays":
                emphasis[rows] += (STRAY_EMPHASIS - 1) * self.categories[rows, -1]
            if example.recipe in ("extracted", "extracted relaid"):
                emphasis[rows] += (EXTRACTED_NOISE_EMPHASIS - 1) * is_leftover[rows]
            if example.recipe in ("injected", "stray lines"):
                emphasis[rows] += (PLANTED_EMPHASIS - 1) * self.categories[rows, -1]
            if example.recipe in ("cues", "transcript"):
                emphasis[rows] += (CREDIT_EMPHASIS - 1) * is_leftover[rows]
            if example.recipe in ("mail", "sent"):
                emphasis[rows] += (MAIL_EMPHASIS - 1) * kept[rows]
            emphasis[rows] *= RECIPE_EMPHASIS.get(example.recipe, 1)
            if example.type == "written" and example.recipe not in ("mixed", "foreign page"):
                self.is_written[rows] = kept[rows] > 0.95
            # The first has several bodies, and the second's titles and captions are often unmarked.
            if example.recipe == "mixed" or example.type == "extracted":
                tells_body[rows] *= 0.05
            # The content that is planted in these is foreign to its text, though it is no noise.
            tells_topic[rows] = example.recipe not in ("pitched", "phrases")
            # A notice may be a wall or a sign-up box, so nothing is learnt of that from it.
            self.wall[rows] = -1 if example.recipe == "notice" else example.recipe in WALL_RECIPES
        weights /= weights.mean()

        self.is_kept, self.is_noise = kept > 0.5, noise > 0.5
        self.is_headline = dump.share("headline") > 0.5
        # An off-topic sentence has an output of its own: fluent prose is no noise for its topic.
        discount = (1 - DOUBTFUL_WEIGHT) * doubtful + 0.9 * off_topic
        self.noise_weight = weights * emphasis * (1 - discount).clamp(min=0)
        # A sentence that mixes the two is noise only if very little of it is content.
        blame = certainty * noise + DOUBTFUL_TARGET * doubtful
        self.noise = (blame / (judged + 2 * kept).clamp(min=1e-6)).clamp(max=1)
        self.off_topic = (off_topic / (judged + 2 * kept).clamp(min=1e-6)).clamp(max=1)
        self.off_topic_weight = weights * emphasis * (kept + OFF_TOPIC_EMPHASIS * off_topic)
        self.off_topic_weight *= tells_topic
        self.outside_weight = weights * (1 - 0.3 * doubtful - 0.9 * off_topic) * tells_body
        body = dump.share(*BODY, "offTopic")
        self.outside = (1 - body / judged.clamp(min=1e-6)).clamp(0, 1)
        roles = [*(dump.share(label) for label in ASIDES), COMMENT_EMPHASIS * dump.share("comment")]
        self.roles = torch.stack([*roles, dump.share(*NOISE[:-1])], dim=1).half()
        # A title or a byline is short and rare, and would otherwise count for next to nothing.
        asides = self.roles[:, :3].sum(1)
        self.noise_weight += asides + 4 * self.is_headline
        self.outside_weight = self.outside_weight.clamp(min=0) + asides * tells_body.clamp(min=0)

    def loss(self, batch: Batch, logits: Tensor) -> Tensor:
        rows, present = batch.rows, batch.present
        output = dict(zip(self.columns, logits.unbind(2), strict=True))

        def binary(logit: Tensor, truth: Tensor, weight: Tensor) -> Tensor:
            return cross_entropy(logit, truth[rows], weight * present, reduction="sum")

        def one_of(first: str, shares: Tensor, weight: Tensor) -> Tensor:
            own = logits.narrow(2, self.columns[first], shares.shape[1]).log_softmax(2)
            return -(shares[rows] * (weight * present)[..., None] * own).sum()

        weight = self.noise_weight[rows]
        loss = binary(output["noise"], self.noise, weight)
        loss += 0.4 * binary(output["offTopic"], self.off_topic, self.off_topic_weight[rows])
        loss += 0.1 * binary(output["code"], self.code, weight * self.noise[rows])
        loss += 0.15 * one_of("ad", self.categories, weight)
        weight = self.outside_weight[rows]
        loss += binary(output["outside"], self.outside, weight)
        loss += 0.25 * one_of("is title", self.roles, weight)

        wall = self.wall[rows[:, 0]]
        is_known = (wall >= 0).float()
        loss += 5 * cross_entropy(output["wall"][:, 0], wall.relu(), is_known, reduction="sum")
        worst = output["noise"].masked_fill(~(self.is_written[rows] & present), -1e4).amax(1)
        # Beside noise the two are harder to tell apart, and the full cost would leave the noise in.
        has_noise = (self.is_noise[rows] & present).any(1)
        loss += FALSE_ALARM_COST * (softplus(worst - 0.5) * torch.where(has_noise, 0.5, 1)).sum()
        return loss + headline_loss(output["headline"], self.is_headline[rows], present)

    def loss_of_guesses(self, batch: Batch, guesses: Tensor) -> Tensor:
        rows, present = batch.rows, batch.present
        body = cross_entropy(-guesses[..., 0], self.outside[rows], reduction="none")
        noise = cross_entropy(guesses[..., 1], self.noise[rows], reduction="none")
        losses = 0.15 * body * self.outside_weight[rows] + 0.2 * noise * self.noise_weight[rows]
        return (losses * present).sum()


def headline_loss(logits: Tensor, is_headline: Tensor, present: Tensor) -> Tensor:
    """One choice a window: one of its sentences, or none, whose logit is zero."""
    is_headline = is_headline & present
    has_one = is_headline.any(1)
    choices = pad(logits.masked_fill(~present, -1e4), (0, 1)).log_softmax(1)
    right = torch.cat([is_headline, ~has_one[:, None]], dim=1)
    losses = -choices.masked_fill(~right, -1e4).logsumexp(1)
    # Some pages have a headline that their data does not name, so "none" counts for less.
    return (losses * torch.where(has_one, 3.0, 0.6)).sum()
