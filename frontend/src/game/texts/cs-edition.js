// The built-in edition in Czech.

/** @type {import("./translate.js").EditionTexts} */
export const csEdition = {
  titles: {
    windfall: { original: "Windfall gatherer", text: "Sběrač padaného ovoce" },
    seedling: { original: "Seedling tender", text: "Pěstitel sazenic" },
    picker: { original: "Steady picker", text: "Pilný česáč" },
    grower: { original: "Market grower", text: "Trhovec s ovocem" },
    grafter: { original: "Skilled grafter", text: "Zručný štěpař" },
    keeper: { original: "Keeper of the grove", text: "Strážce sadu" },
    master: { original: "Master of the harvest", text: "Mistr sklizně" },
    legend: { original: "Citrus legend", text: "Citrusová legenda" },
  },
  recipes: {
    marmalade: {
      original:
        "4 points for each orange piece on a tree that is worth 5 or more, the wheelbarrow included.",
      name: "Marmeláda s kůrou",
      text: "4 body za každou pomerančovou kostku na stromě s hodnotou alespoň 5. Kolečko se počítá.",
    },
    lemonade: {
      original: "2 points for each die on a tree that shows 2 or 3.",
      name: "Lehká limonáda",
      text: "2 body za každou kostku na stromě, která ukazuje 2 nebo 3.",
    },
    lime_pie: {
      original:
        "3 points for each piece in your largest group of lime pieces on trees, joined side to side. The wheelbarrow counts.",
      name: "Limetkový koláč",
      text: "3 body za každou kostku v největší skupině limetkových kostek na stromech, které sousedí stranou. Kolečko se počítá.",
    },
    fruit_salad: {
      original:
        "6 points for each set of an orange, a lemon and a lime piece on trees, each worth 5 or more. The wheelbarrow counts.",
      name: "Salát ze tří citrusů",
      text: "6 bodů za každou trojici pomerančové, citronové a limetkové kostky na stromech, každé s hodnotou alespoň 5. Kolečko se počítá.",
    },
    sunrise_punch: {
      original:
        "2 points for each side shared by an orange piece and a lemon piece, both on trees. The wheelbarrow counts.",
      name: "Ranní punč",
      text: "2 body za každou stranu, kterou sousedí pomerančová a citronová kostka, obě na stromech. Kolečko se počítá.",
    },
    tasting_platter: {
      original:
        "3 points for each different value among the pieces on trees. The wheelbarrow is a value of its own.",
      name: "Degustační talíř",
      text: "3 body za každou různou hodnotu kostek na stromech. Kolečko je samostatná hodnota.",
    },
    meringue: {
      original: "3 points for each glade with no piece on it.",
      name: "Nadýchané pusinky",
      text: "3 body za každou mýtinu, na které neleží kostka ani kolečko.",
    },
    picnic_tart: {
      original: "5 points for each piece that lies on a glade, the wheelbarrow included.",
      name: "Piknikový dortík",
      text: "5 bodů za každou kostku, která leží na mýtině. Kolečko se počítá.",
    },
    meadow_cooler: {
      original:
        "2 points for each piece on a tree that shares a side with a glade, empty or not. The wheelbarrow counts.",
      name: "Luční osvěžení",
      text: "2 body za každou kostku na stromě, která stranou sousedí s mýtinou, prázdnou i obsazenou. Kolečko se počítá.",
    },
    nut_brittle: {
      original:
        "4 points for each piece on a tree that shares a side with the squirrel's cell. The wheelbarrow counts, and dice still pay the squirrel.",
      name: "Oříšková griliáš",
      text: "4 body za každou kostku na stromě, která stranou sousedí s veverkou. Kolečko se počítá a kostky veverce dál platí.",
    },
    candied_peel: {
      original:
        "5 points for each piece on a tree that is worth 5 or more and shares no side with any other piece on a tree. The wheelbarrow counts.",
      name: "Kandovaná kůra",
      text: "5 bodů za každou kostku na stromě s hodnotou alespoň 5, která stranou nesousedí s žádnou jinou kostkou na stromě. Kolečko se počítá.",
    },
    blossom_honey: {
      original: "2 points for each lemon tree with neither a piece nor the squirrel on it.",
      name: "Med z citronových květů",
      text: "2 body za každý citroník, na kterém není kostka, kolečko ani veverka.",
    },
    layer_cake: {
      original:
        "4 points for each row with at least 3 pieces on trees, gaps allowed. The wheelbarrow counts.",
      name: "Patrový dort",
      text: "4 body za každou řadu s alespoň 3 kostkami na stromech, i s mezerami. Kolečko se počítá.",
    },
    skewers: {
      original:
        "3 points for each piece in your longest unbroken row or column of pieces on trees. The wheelbarrow counts.",
      name: "Glazované špízy",
      text: "3 body za každou kostku v nejdelší souvislé řadě nebo sloupci kostek na stromech. Kolečko se počítá.",
    },
    tartlets: {
      original:
        "4 points for each separate group of two or more pieces on trees, joined side to side, in any colours. The wheelbarrow counts.",
      name: "Tác košíčků",
      text: "4 body za každou samostatnou skupinu alespoň dvou kostek na stromech, které sousedí stranou, v jakýchkoli barvách. Kolečko se počítá.",
    },
    sugared_rim: {
      original:
        "2 points for each piece on a tree that has bare table on at least one side. The wheelbarrow counts.",
      name: "Fizz s cukrovým okrajem",
      text: "2 body za každou kostku na stromě, která má aspoň z jedné strany holý stůl. Kolečko se počítá.",
    },
    madeleines: {
      original:
        "3 points for each pair of dice on trees that show the same value, in any colours. A die is in one pair only.",
      name: "Madlenky",
      text: "3 body za každou dvojici kostek na stromech se stejnou hodnotou, v jakýchkoli barvách. Kostka patří jen do jedné dvojice.",
    },
    sorbet: {
      original: "8 points if the squirrel stays out of the grove.",
      name: "Čistý sorbet",
      text: "8 bodů, pokud veverka zůstane mimo sad.",
    },
  },
};
