//! Scenarios that each answer one question about choosing a model.

use crate::figure::Preset;
use crate::scenario::link_to;

pub static PRESETS: &[Preset] = &[
    Preset {
        title: "Bias and variance",
        text: "With many neighbours the model ⟦underfits⟧, and its ⟦bias²⟧ is high. With few neighbours it \
               ⟦overfits⟧, and its variance is high. The best t is in between.",
        scenario: "lab=tuning&learner=knn&problem=curve&m=100&values=1,2,3,5,7,10,15,20,30,40,50,60,70&figure=bias-variance&controls=f,noise",
    },
    Preset {
        title: "The best degree depends on the true curve",
        text: "A straight line needs ⟦degree⟧ 1, and a wiggly curve needs a much higher degree. The ⟦CV score⟧ is lowest at \
               about the right degree for each curve.",
        scenario: "lab=tuning&m=100&values=0..15&k=5&figure=truths",
    },
    Preset {
        title: "Lasso finds the inputs that matter",
        text: "Only 2 of the 45 inputs affect y. The chosen lasso model gives those 2 the largest coefficients, \
               and sets most of the others to exactly 0.",
        scenario: "lab=tuning&learner=lasso&problem=linear&dim=45&active=2&m=45&noise=0.7&values=0.03,0.05,0.07,0.1,0.15,0.2,0.3,0.5,0.7,1,1.5,2,3&trials=1000&figure=coefficients&controls=active",
    },
    Preset {
        title: "Early stopping",
        text: "In gradient boosting, more trees always lower the ⟦training error⟧. The ⟦true error⟧ falls and then \
               rises, so it is best to stop early.",
        scenario: "lab=tuning&learner=boost&problem=curve&m=40&rate=0.3&values=1,2,3,5,10,20,30,50,100,200,300&k=5&trials=2000&controls=rate",
    },
    Preset {
        title: "AIC, BIC and cross-validation",
        text: "Only 4 of the 11 inputs affect y. ⟦BIC⟧ chooses exactly 4 features more often than \
               ⟦cross-validation⟧ does, and ⟦AIC⟧ usually chooses too many.",
        scenario: "lab=tuning&learner=stepwise&problem=linear&dim=11&active=4&m=200&values=1..11&trials=5000&figure=picks&controls=active",
    },
    Preset {
        title: "Double descent",
        text: "The ⟦true error⟧ peaks soon after the polynomial has enough coefficients to pass through all 15 \
               examples. At higher ⟦degrees⟧ it falls again, but degree 3 is still the best.",
        scenario: "lab=tuning&m=15&lambda=0.003&values=0,1,3,5,7,10,14,19,25,30,40,60,100&k=3&inner=2&trials=3000&figure=bias-variance&controls=lambda",
    },
    Preset {
        title: "The ridge penalty",
        text: "The ⟦degree⟧ is fixed at 12. A larger penalty ⟦λ⟧ shrinks the coefficients of all the terms towards 0.",
        scenario: "lab=tuning&tune=lambda&figure=coefficients",
    },
    Preset {
        title: "Tuning on pure noise",
        text: "The labels are coin flips, so the ⟦true error⟧ of every ⟦candidate⟧ is 0.5. The lowest ⟦CV score⟧ \
               is still below 0.5, by luck.",
        scenario: "lab=tuning&learner=knn&problem=threshold&noise=0.5&tune=t&values=1..15",
    },
    Preset {
        title: "More data, less optimism",
        text: "With 200 examples, the lowest ⟦CV score⟧ is within 5% of the ⟦true error⟧ on average.",
        scenario: "lab=tuning&m=200&figure=optimism-sweep",
    },
    Preset {
        title: "A good guess can beat tuning",
        text: concat!(
            "With few examples, ⟦cross-validation⟧ sometimes chooses a model that ⟦overfits⟧ badly. Always using ⟦degree⟧ 3 \
             gives a lower ⟦true error⟧. The ",
            link_to!("No Free Lunch lab", "lab=nfl"),
            " makes the same point."
        ),
        scenario: "lab=tuning&values=3,6,9,12&m=25&figure=rules",
    },
    Preset {
        title: "A tree on real data",
        text: "On the penguins table, trees of depth 3 or more have almost the same ⟦true error⟧, so the choice among them \
               hardly matters.",
        scenario: "lab=tuning&data=penguins&learner=tree&tune=depth&values=1..6",
    },
];
