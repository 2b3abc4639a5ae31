"""What the model is asked for, and how much each sentence counts."""

import torch
from dataset import Batch, Dump
from network import OUTPUTS
from torch import Tensor
from torch.nn.functional import binary_cross_entropy_with_logits as cross_entropy
from torch.nn.functional import pad, softplus

KEPT = ("content", "headline", "byline", "caption", "reference")
NOISE = ("noise", "offTopic", "code", "comment")
OTHER_PAGE_TYPES = ("service", "forum", "listing", "product", "collection")
# On those pages a teaser or a post beside the main text is hardly told from one inside it.
ITEM_WORDS, ITEM_TARGET = 5, 0.75
# What a main text skipped with no sign of junk stays, unless it reads like junk.
DOUBTFUL_TARGET, DOUBTFUL_WEIGHT = 0.4, 0.3
# In average sentences: the cost of any finding at all in a document that holds no noise.
FALSE_ALARM_COST = 3.0


class Objective:
    def __init__(self, dump: Dump) -> None:
        kept, noise, doubtful = dump.share(*KEPT), dump.share(*NOISE), dump.share("doubtful")
        body, judged = dump.share("content"), kept + noise + doubtful
        # Long sentences count for more and long documents for less, as in the per-page measure.
        weights = (dump.words.clamp(max=60) + 3) ** 0.8 * judged
        emphasis, certainty = torch.ones_like(weights), torch.ones_like(weights)
        for example in dump.examples:
            rows = example.rows
            weights[rows] /= (weights[rows].sum() + 150) ** 0.6
            if example.type in OTHER_PAGE_TYPES and example.recipe != "all noise":
                # Their content looks like an article's comments and teasers, and must survive.
                emphasis[rows] += 3 * kept[rows]
                certainty[rows][dump.words[rows] >= ITEM_WORDS] = ITEM_TARGET
        weights /= weights.mean()

        self.is_kept, self.is_noise = kept > 0.5, noise > 0.5
        self.is_headline = dump.share("headline") > 0.5
        self.is_unjudged = dump.share("unjudged") > 0.5
        self.noise_weight = weights * emphasis * (1 - (1 - DOUBTFUL_WEIGHT) * doubtful)
        # A sentence that mixes the two is noise only if very little of it is content.
        blame = certainty * noise + DOUBTFUL_TARGET * doubtful
        self.noise = blame / (judged + 2 * kept).clamp(min=1e-6)
        self.outside_weight = weights * (1 - 0.3 * doubtful)
        self.outside = (1 - body / judged.clamp(min=1e-6)).clamp(0, 1)
        self.kinds = torch.stack([dump.share("offTopic"), dump.share("code")], dim=1)
        roles = [dump.share(label) for label in (*KEPT[1:], "comment")]
        self.roles = torch.stack([*roles, dump.share(*NOISE[:-1])], dim=1)
        # A byline is short and rare, and would otherwise count for next to nothing.
        self.noise_weight += self.roles[:, :3].sum(1)
        self.outside_weight += self.roles[:, :3].sum(1)

    def loss(self, batch: Batch, logits: Tensor, body: Tensor, scraped: Tensor) -> Tensor:
        rows, present = batch.rows, batch.present
        output = dict(zip(OUTPUTS, logits.unbind(2), strict=True))
        weight = self.noise_weight[rows] * present
        loss = cross_entropy(output["noise"], self.noise[rows], weight, reduction="sum")
        kind_weight = 0.2 * (weight * self.noise[rows])[..., None]
        loss += cross_entropy(logits[..., 2:4], self.kinds[rows], kind_weight, reduction="sum")

        weight, outside = self.outside_weight[rows] * present, self.outside[rows]
        loss += 0.7 * cross_entropy(output["outside"], outside, weight, reduction="sum")
        loss += 0.2 * cross_entropy(-body, outside, weight, reduction="sum")
        roles = self.roles[rows] * weight[..., None]
        loss -= 0.3 * (roles * logits[..., 5:].log_softmax(2)).sum()

        has_noise = (self.is_noise[rows] & present).any(1)
        is_known = has_noise | ~(self.is_unjudged[rows] & present).any(1)
        loss += cross_entropy(scraped, has_noise.float(), is_known.float(), reduction="sum")
        worst = output["noise"].masked_fill(~(self.is_kept[rows] & present), -1e4).amax(1)
        loss += FALSE_ALARM_COST * (softplus(worst) * ~has_noise).sum()
        return loss + headline_loss(output["headline"], self.is_headline[rows], present)


def headline_loss(logits: Tensor, is_headline: Tensor, present: Tensor) -> Tensor:
    """One choice a window: one of its sentences, or none, whose logit is zero."""
    is_headline = is_headline & present
    has_one = is_headline.any(1)
    choices = pad(logits.masked_fill(~present, -1e4), (0, 1)).log_softmax(1)
    right = torch.cat([is_headline, ~has_one[:, None]], dim=1)
    losses = -choices.masked_fill(~right, -1e4).logsumexp(1)
    # Some pages have a headline that their data does not name, so "none" counts for less.
    return (losses * torch.where(has_one, 3.0, 0.6)).sum()
