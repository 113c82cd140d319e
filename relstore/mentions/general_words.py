"""Model-written lists of English words that name no concept of any one field. Nouns are in the singular."""


def words(text: str) -> frozenset[str]:
    return frozenset(text.split())


# They judge, count or point, and so add nothing to the noun that follows.
EMPTY_MODIFIERS = words("""
    above accurate actual additional adequate aforementioned alternative apparent appropriate associated available bad
    best better certain challenging clear common comparable compelling competing competitive comprehensive considerable
    consistent corresponding crucial current decreased described desirable desired detailed different difficult distinct
    diverse dramatic earlier easy effective efficient encouraging enormous entire essential excellent existing extensive
    extra favorable favourable few fewer final first following former further future given good great greater greatest
    higher highest huge impressive important improved increased initial innovative interesting key known larger largest
    last latest latter least less lesser likely limited lower lowest main major many marked modest more most much
    necessary new next notable novel numerous obtained obvious ongoing only original other outstanding overall own
    particular poor popular possible potential powerful preliminary present presented previous prior promising proper
    proposed reasonable recent reduced related relevant remaining remarkable reported respective resulting same
    satisfactory second selected separate several significant similar simple slight smaller so-called sophisticated
    specific state-of-the-art straightforward subsequent substantial successful such sufficient suggested suitable
    superior third thorough typical underlying unique useful usual valuable various vast very well-known whole wide
    worse worst
""")

UNITS = words("""
    % cm day days dl fold h hour hours hr hrs iu kda kg km l mcg mg microg microgram micrograms microm min minute
    minutes ml mm mmhg mmol mol month months ms ng nl nm nmol percent pg pmol sec seconds week weeks wk year years yr μg
    μm µg µm
""")

FUNCTION_WORDS = words("""
    a about after all also among an and another any are as at be been before between both but by can each either etc
    every for from has have her his how if in into is it its may my neither no none not of on one ones or others our
    over per some than that the their them there these they this those through to under us using versus via vs was we
    were what when where whether which while who whose will with within without
""")

NUMBER_WORDS = words("""
    two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen sixteen seventeen eighteen
    nineteen twenty thirty forty fifty sixty seventy eighty ninety hundred thousand million billion dozen half
""")

# At the start of a phrase they say what is done to the entity, which is the business of a relation.
LEADING_WORDS = words("""
    a achieving an applying assessing blocking calculating capturing combining comparing constructing controlling
    creating decreased decreasing detecting determining developing diagnosing elevated enhancing estimating evaluating
    exploiting exploring extracting generating identifying improved improving incorporating increased increasing
    inducing inhibiting integrating investigating leveraging lowering maintaining measuring minimizing obtaining
    optimizing predicting preventing producing promoting providing raising reduced reducing solving studying suppressing
    the treating using
""")

# A paper's own system is "our" one of these.
SYSTEM_NOUNS = words("""
    algorithm analyser analyzer approach architecture assay classifier decoder design detector device encoder estimator
    formulation framework generator implementation mechanism method methodology metric model module network parser
    pipeline platform procedure proposal protocol prototype recognizer scheme software solution solver strategy
    submission summarizer system tagger technique tool toolkit
""")

# Too general alone, or with only empty and vague modifiers.
GENERAL_NOUNS = words("""
    ability absence abstract access account achievement act action activity addition adjustment administration adoption
    advance advancement advantage agent aid aim algorithm alteration alternative amount analysis answer applicability
    application approach april architecture area argument arm art article aspect assessment association assumption
    attempt attention attribute august author availability avenue average background balance barrier base baseline basis
    behavior behaviour benchmark benefit body boost bottleneck burden candidate capability capacity case category cause
    challenge chance change chapter character characterisation characteristic characterization choice ci circumstance
    claim class code cohort collection combination community comparator comparison competition completion component
    computation concentration concept concern conclusion condition configuration conjunction connection consensus
    consequence consideration constraint construction content context contrast contribution control controversy core
    correlation counterpart couple course creation criterion data dataset date deal debate decade december decision
    decline decrease definition degree demand demonstration description design detail detection determinant
    determination development difference difficulty dimension direction disadvantage discussion distinction distribution
    domain dosage dose drawback drop duration effect effectiveness efficacy effort element elevation emergence emphasis
    end endeavor endpoint enhancement entry environment episode era estimate evaluation event evidence examination
    example exception existence expansion expectation expense experience experiment experimentation explanation
    exploration exposure extension extent extraction facet fact factor failure family fashion feasibility feature
    february field figure finding focus followup form format formulation foundation fraction framework frequency
    function functionality gain gap generation goal ground group guidance guideline hand help history hope hypothesis
    idea identification impact implementation implication importance improvement incidence inclusion incorporation
    increase index indication indicator individual influence information initiation input insight inspiration instance
    instrument integration interaction interest interpretation intervention introduction intuition investigation
    involvement issue item january july june kind knowledge lack lesson level light limit limitation line link list
    literature lot magnitude maintenance majority management manner margin material matter mean means measure
    measurement mechanism member merit method methodology metric minority mode model modeling modelling modification
    module monitoring morning motivation motive multitude nature necessity need night notice notion novelty november ns
    number object objective observation obstacle occurrence october onset operation opportunity option order origin
    outcome output overview pair paper paradigm parameter part participant participation patient pattern people
    percentage performance period person perspective phase phenomenon picture piece pipeline place plan platform plenty
    plethora point popularity population portion position possibility potential power practice practitioner predictor
    presence presentation prevalence principle priority problem procedure process processing product profile program
    programme progress project promise property proportion proposal prospect protocol prototype purpose quality quantity
    question range rate ratio rationale reader reason recognition recommendation reduction reference regard regimen
    relation relationship relevance remedy report requirement research researcher resolution resource respect response
    rest result review rise risk role room run sample scale scenario scheme scope score sd section selection sense
    september series set setting setup severity shortcoming side sign significance situation size solution sort sota
    source stage standard start state status step strategy strength structure study subgroup subject submission subset
    subtask success suggestion suitability suite summary superiority support survey system table target task team
    technique technology tendency term test testing theme theory therapy thesis thing time today tool topic total track
    tradeoff trait treatment trend trial turn type understanding unit usability usage use usefulness user utilisation
    utility utilization validation validity value variable variance variant variation variety version view viewpoint
    visit vitro vivo volume volunteer way weakness wealth work workshop world
""")

# They may be part of a term ("clinical text"), but do not make one of a general noun ("clinical result").
VAGUE_MODIFIERS = words("""
    ablation absolute acceptable active actively advanced adverse already ample appealing applied arbitrary attractive
    automated automatic average baseline basic beneficial big blind brief broad careful central classic classical
    clinical clinically close closely combined commonly comparative complementary complete complex complicated
    computational concrete consecutive considerably consistently constant contemporary controlled conventional correct
    critical currently de deeper depth developed direct dominant double downstream early efficiently elegant eligible
    emerging empirical enhanced enough equal equivalent established evaluation even everyday exact exciting exhaustive
    expected expensive experiment experimental explicit exploratory extended extremely facto fair fairly far fast faster
    feasible flexible formal frequent frequently full fully fundamental general generic growing hard helpful high highly
    ideal identical immediate increasing increasingly independent indirect individual inferior informative inherent
    insufficient integrated intuitive just large larger leading life lightweight little long longer low mainstream
    maximum mean meaningful measured median minimal minimum minor moderate modern modified multicenter multicentre
    multiple naive narrow natural near negative negligible newer newly nontrivial noticeable observed old older open
    optimal ordinary partial past performance performing pilot pivotal positive practical precise prevailing prevalent
    previously primary principal principled prominent prospective public publicly published qualifying qualitative
    quantitative quick quite randomised randomized rapid rare rather real realistic really recently relative relatively
    reliable representative required research retrospective rich right rigorous robust routine scalable scale scientific
    secondary serious shared short shorter significantly simpler simplest single slightly small solid sota special
    standard statistically strong stronger strongest strongly studied study substantially surprising systematic
    technical tested theoretical top total traditional tremendous trivial true unified unselected used vanilla varied
    varying versatile viable vital weak well widely widespread world yet
""")

# Each names a whole class of things. Unlike a general noun, it may be worth a summary of its own.
CLASS_NOUNS = words("""
    abnormality apparatus care chemical complication compound corpus damage device discipline disease disorder drug
    equipment illness impairment language learning library life medication medicine molecule morbidity network organism
    pathology preparation prognosis representation software species substance symptom syndrome tablet text toolkit
""")
PEOPLE = words("""
    adolescent adult child cohort group individual inpatient man outpatient participant patient people person population
    respondent student subject volunteer woman
""")

# They name a whole discipline or manner, and so narrow a class only a little.
BROAD_MODIFIERS = words("""
    acute aggressive auxiliary background based biological chemical chronic cost daily deep
    diagnostic driven economic environmental health heterogeneous hybrid joint linguistic mathematical
    mechanical medical neural numerical oral pathological pathophysiological pharmacologic pharmacological physical
    physiological prescribed pretrained preventive profound prophylactic proven psychological safe semantic sensitive
    severe social statistical supervised therapeutic tolerated unsupervised
""")
